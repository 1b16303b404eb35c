use std::collections::{BTreeSet, HashMap};

use super::ranked::LARGE;
use super::{Found, IdHeap, Key, Rank};

fn scramble(number: u64) -> u64 {
    number.wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}

fn find(heap: &IdHeap<i64>, id: i64) -> Option<Found> {
    heap.find(heap.index().digest_int(id), |&item| item == id)
}

fn insert(heap: &mut IdHeap<i64>, id: i64, rank: Rank) {
    heap.reserve(heap.index().digest_int(id)).unwrap();
    heap.insert(heap.index().digest_int(id), rank, id);
}

#[test]
fn an_id_heap_finds_each_id_while_it_grows_and_shrinks() {
    let (mut heap, mut model) = (IdHeap::<i64>::default(), HashMap::new());
    for step in 0..6 * LARGE as u64 {
        let random = scramble(step);
        // Small ids, some of which come before the array has room for them, and ids that are hashed.
        let id = (random % 40_000) as i64 * [1, 1, 100, -1][step as usize % 4];
        let rank = Key::Int(random as i64 % 1000).rank(step);
        assert_eq!(find(&heap, id).map(|found| heap.rank(found)), model.insert(id, rank));
        match find(&heap, id) {
            Some(found) if step % 3 == 0 => assert_eq!(Some(heap.remove(found)), model.remove(&id).map(|_| id)),
            Some(found) => heap.rerank(found, rank),
            None => insert(&mut heap, id, rank),
        }
    }
    let mut expected = BTreeSet::from_iter(model.into_iter().map(|(id, rank)| (rank, id)));
    for share in [9, 3].into_iter().chain([5; 60]) {
        heap.pop_many(heap.len().div_ceil(share), |id| assert_eq!(Some(id), expected.pop_first().map(|first| first.1)));
        assert!(expected.iter().all(|&(rank, id)| find(&heap, id).map(|found| heap.rank(found)) == Some(rank)));
    }
    assert_eq!((heap.len(), expected.len()), (0, 0));
}

#[test]
fn an_id_heap_can_be_changed_and_cloned_in_the_midst_of_resizing() {
    let (mut heap, mut model) = (IdHeap::<i64>::default(), Vec::new());
    let mut step = 0;
    for goal in [40_000, 3_000, 20_000, 2_400, 9_000, 10] {
        while model.len() != goal {
            step += 1;
            let bytes = heap.bytes();
            let (rank, pick) = (Key::Int(scramble(step) as i64).rank(step), scramble(!step) as usize);
            // Three steps in four go towards the goal.
            if (model.len() < goal) == (pick >> 30 != 0) || model.is_empty() {
                let id = step as i64 * [1, -1][pick % 2];
                assert!(find(&heap, id).is_none());
                insert(&mut heap, id, rank);
                model.push((rank, id));
            } else {
                let (_, id) = model.swap_remove(pick % model.len());
                assert_eq!(find(&heap, id).map(|found| heap.remove(found)), Some(id));
            }
            if heap.bytes() != bytes {
                let mut copy = heap.clone();
                assert!(model.iter().all(|&(rank, id)| find(&copy, id).map(|found| copy.rank(found)) == Some(rank)));
            }
            if let Some((old_rank, id)) = pick.checked_rem(model.len()).map(|at| &mut model[at]) {
                let found = find(&heap, *id).unwrap();
                assert_eq!(heap.rank(found), *old_rank);
                *old_rank = Key::Int(pick as i64).rank(step);
                heap.rerank(found, *old_rank);
            }
        }
        model.sort();
        assert!(heap.sorted().map(|(rank, &id)| (rank, id)).eq(model.iter().copied()));
    }
    assert!(heap.bytes() < 64 << 10, "{} bytes for ten entries", heap.bytes());
}

#[test]
fn an_id_far_past_the_array_lengthens_it_only_a_little() {
    let mut heap = IdHeap::<i64>::default();
    (1..=50_000).for_each(|id| insert(&mut heap, -id, Key::Int(id).rank(0)));
    let before = heap.bytes();
    insert(&mut heap, 399_999, Key::Int(0).rank(0));
    assert!(heap.bytes() - before <= 16 << 10);
    assert!(find(&heap, 399_999).is_some());
}
