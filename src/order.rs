//! Stable sorting through one routine. The standard sorts are compiled anew for each type and closure, which
//! added 200 kB to the page.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

/// For each position, where its item is now.
#[inline(never)]
fn sources(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    sources
}

#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        while sources[position] != start {
            let source = std::mem::replace(&mut sources[position], position);
            swap(position, source);
            position = source;
        }
        sources[position] = position;
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        permute(sources(self.len(), &|a, b| compare(&self[a], &self[b])), &mut |a, b| self.swap(a, b));
    }
}

#[test]
fn agrees_with_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(3);
    for length in 0..200 {
        let mut ours: Vec<(u8, usize)> = (0..length).map(|position| (random.u8(..9), position)).collect();
        let mut standard = ours.clone();
        ours.order_by_key(|item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
