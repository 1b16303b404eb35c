parameters:
    env(DATABASE_URL): ''

services:
    App\Shop: {autowire: true, public: true, tags: [messenger.message_handler]}
    doctrine.dbal.default_connection:
        class: Doctrine\DBAL\Connection
        factory: [App\Shop, connect]
        arguments: ['%env(DATABASE_URL)%']
    Doctrine\DBAL\Connection: '@doctrine.dbal.default_connection'
    logger: {class: Symfony\Component\HttpKernel\Log\Logger, arguments: [warning, '%kernel.project_dir%/log']}
    scheduler: {alias: mexti\Scheduler, public: true}
    async: {alias: messenger.transport.async, public: true}
    failed: {alias: messenger.transport.failed, public: true}

framework:
    secret: test
    router: {utf8: true}
    messenger:
        transports:
            urgent:
                dsn: 'mexti://rush?max_crashes=1'
        routing:
            App\Work: async
