use std::collections::{BTreeSet, HashMap};
use std::iter::successors;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::plan::{self, Order};
use super::ranked::LARGE;
use super::{Heap, Indexes, Key, Place, Rank, Ranked, RankedHeap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u8,
    name: usize,
}

impl Ranked for Entry {
    fn identity(&self) -> u64 {
        self.name as u64
    }

    fn rank(&self) -> Rank {
        Rank { high: self.key.into(), low: self.name as u64 }
    }

    fn set_rank(&mut self, rank: Rank) {
        self.key = rank.high as u8;
    }
}

impl Indexes<Entry> for HashMap<usize, usize> {
    type Name = usize;

    fn record(&mut self, entry: &Entry, index: usize) {
        self.insert(entry.name, index);
    }

    fn place(&mut self, name: &usize) -> Place {
        Place { identity: *name as u64, reported: self[name] }
    }
}

/// Orders by key alone, and counts its comparisons.
struct ByKey(Vec<u8>, usize);

impl Order for ByKey {
    type Error = ();

    fn after(&mut self, a: usize, b: usize) -> Result<bool, ()> {
        self.1 += 1;
        Ok(self.0[a] > self.0[b])
    }
}

fn verify<const ARITY: usize>(entries: &[Entry], indexes: &HashMap<usize, usize>) {
    for (index, entry) in entries.iter().enumerate() {
        let mut line = successors(Some(indexes[&entry.name]), |&at| (at > 0).then(|| plan::parent::<ARITY>(at)));
        assert!(line.any(|at| at == index));
        if index > 0 {
            assert!(entries[plan::parent::<ARITY>(index)].key <= entry.key);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_ranked_heap_agrees_with_a_sorted_list(
        steps in prop::collection::vec((0..4, 0..16u8, any::<usize>()), 0..300),
    ) {
        let mut heap = RankedHeap::new();
        let mut indexes = HashMap::new();
        let mut model: Vec<Entry> = Vec::new();
        for (name, (operation, key, pick)) in steps.into_iter().enumerate() {
            match (operation, pick.checked_rem(model.len())) {
                (0, Some(i)) => assert_eq!(heap.take(&model[i].name, &mut indexes), model.remove(i)),
                (1, Some(i)) => {
                    model[i].key = key;
                    let is_top = heap.rerank(&model[i].name, model[i].rank(), &mut indexes);
                    assert_eq!(is_top, model.iter().min() == Some(&model[i]));
                }
                _ => {
                    model.push(Entry { key, name });
                    heap.insert(Entry { key, name }, &mut indexes);
                }
            }
            assert_eq!(heap.top(), model.iter().min());
            // Looking finishes a change that was put off, which the next step must do as well.
            if pick % 2 == 0 {
                verify::<4>(heap.entries(&mut indexes), &indexes);
            }
        }
        model.sort();
        let drained: Vec<Entry> = std::iter::from_fn(|| heap.pop(&mut indexes)).collect();
        assert_eq!(drained, model);
    }

    #[test]
    fn plans_keep_a_binary_heap_in_order(
        steps in prop::collection::vec((0..3, 0..8u8, any::<usize>()), 0..300),
    ) {
        let mut heap = Heap::<Entry, 2>::new();
        let mut indexes = HashMap::new();
        for (name, (operation, key, pick)) in steps.into_iter().enumerate() {
            let len = heap.entries().len();
            let mut order = ByKey(heap.entries().iter().map(|e| e.key).chain([key]).collect(), 0);
            let moved = |entry: &Entry, index| _ = indexes.insert(entry.name, index);
            if let (0, Some(index)) = (operation, pick.checked_rem(len)) {
                assert_eq!(plan::adjustment::<2, _>(&mut order, len, index), Ok(index));
                heap.remove(index, plan::removal::<2, _>(&mut order, len, index).unwrap(), moved);
            } else {
                heap.push(Entry { key, name }, plan::insertion::<2, _>(&mut order, len).unwrap(), moved);
            }
            verify::<2>(heap.entries(), &indexes);
        }
    }

    #[test]
    fn a_key_comes_back_from_its_exact_rank(int in any::<i64>(), float in any::<f64>(), sequence in 0..1u64 << 52) {
        for key in [Key::Int(int), Key::Int(int >> 20), Key::Float(float)] {
            let rank = key.exact_rank(sequence).with_key_reversed().with_key_reversed();
            assert_eq!(format!("{:?}", Key::of_exact_rank(rank)), format!("{key:?}"));
            assert_eq!(Key::exact_sequence_of(rank), sequence);
        }
    }

    #[test]
    fn integers_rank_exactly(a in any::<i64>(), step in -2000..2000i64) {
        let b = a.saturating_add(step);
        assert_eq!(Key::Int(a).rank(0).cmp(&Key::Int(b).rank(0)), a.cmp(&b));
        let float = b as f64;
        let exact = i128::from(a).cmp(&(float as i128));
        assert_eq!(Key::Int(a).rank(0).cmp(&Key::Float(float).rank(0)), exact);
    }
}

#[test]
fn a_pop_that_is_left_unfinished_is_finished_by_each_operation() {
    let key = |name: usize| (name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
    let mut heap = RankedHeap::new();
    let mut indexes = HashMap::new();
    let mut model = BTreeSet::new();
    for name in 0..5 * LARGE {
        model.insert(Entry { key: key(name), name });
        heap.insert(Entry { key: key(name), name }, &mut indexes);
    }
    for name in 5 * LARGE.. {
        assert_eq!(heap.pop(&mut indexes), model.pop_first());
        assert_eq!(heap.top(), model.first());
        let Some(&last) = model.last() else { break };
        if name % 3 == 0 {
            model.insert(Entry { key: key(name), name });
            heap.insert(Entry { key: key(name), name }, &mut indexes);
        } else if name % 3 == 1 {
            assert_eq!(Some(heap.take(&last.name, &mut indexes)), model.pop_last());
        }
    }
}

#[test]
fn extraction_takes_about_one_comparison_a_level() {
    let mut order = ByKey((0..=255).collect(), 0);
    plan::removal::<2, _>(&mut order, 256, 0).unwrap();
    assert_eq!(order.1, 8);
}

#[test]
fn keys_at_the_edges_rank_in_order() {
    let rising = [
        Key::Float(f64::NEG_INFINITY),
        Key::Int(i64::MIN),
        Key::Int(i64::MIN + 1),
        Key::Float(-0.5),
        Key::Int(0),
        Key::Float(9_007_199_254_740_992.0),
        Key::Int(9_007_199_254_740_993),
        Key::Int(i64::MAX),
        Key::Float(9_223_372_036_854_775_808.0),
        Key::Float(f64::INFINITY),
    ];
    let last_sequence = (1 << Key::SEQUENCE_BITS) - 1;
    for pair in rising.windows(2) {
        assert!(pair[0].rank(last_sequence) < pair[1].rank(0), "{pair:?}");
    }
    assert_eq!(Key::Float(-0.0).rank(7), Key::Int(0).rank(7));
    assert_eq!(Key::sequence_of(Key::Int(i64::MAX).rank(7)), 7);
}
