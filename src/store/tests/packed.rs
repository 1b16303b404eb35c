use crate::store::packed::{Item, Reader, pack};

#[test]
fn items_come_back_and_no_part_of_one_does() {
    let long = [7; 300];
    let items = [i64::MIN, -1, 0, 64, i64::MAX].map(Item::Int).into_iter();
    for item in items.chain([Item::Null, Item::Bool(true), Item::Float(-0.5), Item::Bytes(&long), Item::List(0)]) {
        let bytes = pack([item]);
        assert_eq!(Reader(&bytes).item(), Some(item));
        assert!((0..bytes.len()).all(|length| Reader(&bytes[..length]).item().is_none()));
    }
}

#[test]
fn a_count_beyond_the_bytes_is_refused() {
    assert_eq!(Reader(&pack([Item::List(1 << 40), Item::Null])).item(), None);
}
