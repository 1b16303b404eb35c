/* Runs a script as request after request on several threads of one thread-safe PHP: threads SCRIPT THREADS REQUESTS */

#include <pthread.h>
#include <sapi/embed/php_embed.h>

static const char *script;
static int requests;

static void *serve(void *unused)
{
    (void) unused;
    ts_resource(0);
    ZEND_TSRMLS_CACHE_UPDATE();
    for (int i = 0; i < requests && php_request_startup() == SUCCESS; i++) {
        zend_file_handle file;
        SG(headers_sent) = SG(request_info).no_headers = 1;
        zend_stream_init_filename(&file, script);
        php_execute_script(&file);
        zend_destroy_file_handle(&file);
        php_request_shutdown(NULL);
    }
    ts_free_thread();
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 4 || php_embed_init(1, argv) != SUCCESS) {
        return 2;
    }
    int count = atoi(argv[2]);
    pthread_t threads[count];
    script = argv[1];
    requests = atoi(argv[3]);
    for (int i = 0; i < count; i++) {
        pthread_create(&threads[i], NULL, serve, NULL);
    }
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
    php_embed_shutdown();
    return 0;
}
