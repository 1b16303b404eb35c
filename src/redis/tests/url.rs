use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::mock::url;
use crate::redis::Url;

#[test]
fn each_way_to_write_one_server_is_the_same_url_and_no_other_is() {
    let groups: [&[&str]; 7] = [
        &["redis://host", " REDIS://Host:6379/0\n", "valkey://host?timeout=2", "tcp://null:@host/"],
        &["redis://host/2", "redis://host?db=2", "redis://host/2?DATABASE=2"],
        &["redis://me:p%40ss@host", "redis://host?user=me&pass=p%40ss", "redis://host?auth[]=me&auth[]=p@ss"],
        &["rediss://host", "tls://host", "redis://host?ssl=on", "redis://host?scheme=tls"],
        &["unix:///run/r.sock?db=2", "redis:///run/r.sock/2"],
        &["redis+cluster://a,[::1]:7000", "redis:?host[a]&host[[0::1]:7000]&redis_cluster=1"],
        &["redis+sentinel://a,b:1/main", "redis://a:26379,b:1?redis_sentinel=main"],
    ];
    let all: Vec<_> =
        groups.iter().enumerate().flat_map(|(group, texts)| texts.iter().map(move |text| (group, text))).collect();
    for ((group, text), (other_group, other)) in all.iter().flat_map(|one| all.iter().map(move |other| (one, other))) {
        assert_eq!(url(text) == url(other), group == other_group, "{text} and {other}");
    }
    let labels = groups.map(|texts| url(texts[0]).label());
    assert_eq!(labels[3..], ["host:6379", "/run/r.sock", "a:6379,[::1]:7000", "a:26379,b:1/main"]);
}

#[test]
fn what_could_mean_two_things_is_refused_with_the_cause() {
    for (text, cause) in [
        ("redis://host/1?db=2", "two different database numbers"),
        ("redis://:a@host?password=b", "two different passwords"),
        ("redis://a,b", "with several hosts"),
        ("redis+cluster://a/1", "only database 0"),
        ("redis+sentinel://a", "the master's name"),
        ("redis://me:12?34@host", "percent-encoded"),
        ("redis://host:65536", "port is not valid"),
    ] {
        let error = Url::parse(text, &Default::default()).err().unwrap().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_label_and_no_error_shows_a_password(before in "[:/?#@%,&=0-9]{0,3}", after in "[:/?#@%,&=0-9]{0,3}") {
        let parsed = Url::parse(&format!("redis://me:{before}secret{after}@host"), &Default::default());
        let shown = parsed.map_or_else(|error| error.to_string(), |url| url.label());
        prop_assert!(!shown.contains("secret"), "{}", shown);
    }
}
