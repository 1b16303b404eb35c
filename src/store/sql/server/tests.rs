//! How URLs are read. The suite of all stores and php-tests/sql try the connections.

use std::path::Path;

use super::settings::{DatabaseUrl, TlsMode};

fn parse(text: &str) -> DatabaseUrl {
    DatabaseUrl::parse(text, Path::new("/app")).unwrap_or_else(|why| panic!("{text} {why}"))
}

#[test]
fn forms_of_one_url_mean_the_same() {
    let groups: [&[&str]; 5] = [
        &[
            "pgsql://shop:p%40ss@db.internal:5432/shop",
            " PostgreSQL://shop:p@ss@DB.Internal/shop?serverVersion=16&charset=utf8\r\n",
            "postgres://db.internal/shop/?user=shop&password=p%40ss&schema=public",
            "pdo-pgsql://shop:p%40ss@db.internal: 5432 /shop ?SSLMode= Prefer",
            "pgsql://shop:p%40ss@/?host=db.internal&dbname=shop",
        ],
        &[
            "pgsql://shop@/shop",
            "pgsql://shop@%2Fvar%2Frun%2Fpostgresql/shop?sslmode=require",
            "pgsql://shop@localhost/shop?host=/var/run/postgresql/",
            "pgsql://shop@/shop?socket=/var/run/postgresql/.s.PGSQL.5432",
        ],
        &["pgsql://[::1]/shop", "pgsql://[0::1]:5432/shop", "pgsql:///shop?host=::1"],
        &[
            "mysql://root@127.0.0.1/shop",
            "MariaDB://root:@127.0.0.1:3306/shop?serverVersion=mariadb-10.11.2&charset=utf8mb4&strict=true",
            "pdo_mysql://root@127.0.0.1/shop?ssl-mode=DISABLED",
        ],
        &[
            "mysql://root@db/shop?ssl-ca=ca.pem",
            "mysql://root@db/shop?sslmode=verify-full&sslrootcert=/app/ca.pem",
            "mysql://root@db/shop?ssl_mode=VERIFY_IDENTITY&ssl_ca=ca.pem",
            "mysql://root@db/shop?driverOptions[1009]=ca.pem",
        ],
    ];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|text| assert!(parse(text) == parse(group[0]), "{text}"));
        assert!(parse(group[0]) != parse(groups[(index + 1) % groups.len()][0]));
    }
    assert_eq!(parse(groups[0][1]).label(), "pgsql://db.internal:5432/shop");
    assert_eq!(parse(groups[0][1]).settings().password.as_deref(), Some("p@ss"));
}

#[test]
fn tls_options_ask_for_what_they_do_elsewhere() {
    for (text, mode) in [
        ("pgsql://db/a", TlsMode::Prefer),
        ("pgsql://db/a?sslmode=require", TlsMode::Require),
        ("pgsql://db/a?sslmode=require&sslrootcert=ca.pem", TlsMode::VerifyAuthority),
        ("pgsql://db/a?sslrootcert=system", TlsMode::VerifyHost),
        ("mysql://db/a", TlsMode::Disable),
        ("mysql://db/a?ssl=true", TlsMode::Require),
        ("mysql://db/a?ssl_ca=ca.pem&ssl_verify_server_cert=0", TlsMode::Require),
        ("mysql://db/a?ssl-mode=VERIFY_CA&ssl-ca=ca.pem", TlsMode::VerifyAuthority),
    ] {
        assert_eq!(parse(text).settings().tls.mode, mode, "{text}");
    }
}

#[test]
fn a_wrong_url_names_the_cause_and_not_the_password() {
    for (text, cause) in [
        ("pgsql:host=db;password=hunter2", "a DSN for PDO is no URL"),
        ("pgsql://shop:hunter2/x@db/shop", "must be percent-encoded"),
        ("pgsql://shop:12?hunter2=x@db/shop", "must be percent-encoded"),
        ("pgsql://shop:12#hunter2@db/shop", "must be percent-encoded"),
        ("pgsql://shop:hunter2", "its host or port is not valid"),
        ("pgsql://shop:hunter2@a,b/shop", "only one host"),
        ("pgsql://shop:hunter2@db/shop?password=other", "two different passwords"),
        ("pgsql://shop:hunter2@db/shop?sslmode=hunter2", "sslmode must be"),
        ("pgsql://shop:hunter2@db/shop?sslcrl=list.pem", "its TLS options can only be"),
        ("pgsql://shop:hunter2%00@db/shop", "null byte"),
        ("mysql://shop:hunter2@db", "it names no database"),
        ("mysql://shop:hunter2@db:65536/shop", "its host or port is not valid"),
    ] {
        let why = DatabaseUrl::parse(text, Path::new("/")).err().expect(text);
        assert!(why.contains(cause) && !why.contains("hunter2"), "{text} {why}");
    }
}
