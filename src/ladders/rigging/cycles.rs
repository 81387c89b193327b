//! The fast solver.
//!
//! Label each free slot with the two walkers that pass its ends in the ladder as given. Adding
//! rungs from the top down then swaps those two entries of the final order, whatever was added above.
//! A swap within a cycle splits it and any other joins two, so `lines - cycles` rungs are needed
//! at least, and the answer has that parity. Once no rung is spare, only splits need trying.

use super::bounds::MAX_ADDED;
use crate::ladders::ladder::{Ladder, MAX_LINES, Order, Rung, START};

struct Slot {
    rung: Rung,
    walkers: (usize, usize),
}

/// The fewest rungs that solve the ladder, if three are enough.
pub fn solve(ladder: &Ladder) -> Option<Vec<Rung>> {
    let (slots, order) = survey(ladder, Touching::Nothing);
    let mut added = Vec::new();
    let mut counts = (cycles(&order).1..=MAX_ADDED).step_by(2);
    counts.any(|count| search(&slots, order, count, &mut added)).then_some(added)
}

pub fn lower_bound(ladder: &Ladder) -> usize {
    cycles(&ladder.result()).1
}

/// What a mistaken solution might let an added rung touch. Rungs that touch act from left to right.
#[derive(Clone, Copy, PartialEq)]
pub enum Touching {
    Nothing,
    OnItsLeft,
    OnItsRight,
    Added,
}

/// Whether some solution with exactly `count` rungs is `wanted`. For the generator, which must
/// see every solution and so cannot share the solver's short cut.
pub fn any_solution(
    ladder: &Ladder,
    count: usize,
    touching: Touching,
    wanted: &dyn Fn(&[Rung]) -> bool,
) -> bool {
    fn visit(
        slots: &[Slot],
        order: Order,
        count: usize,
        added: &mut Vec<Rung>,
        wanted: &dyn Fn(&[Rung]) -> bool,
    ) -> bool {
        let (cycle, needed) = cycles(&order);
        if needed > count || (count - needed) % 2 == 1 || count == 0 {
            return count == 0 && needed == 0 && wanted(added);
        }
        slots.iter().enumerate().any(|(index, &Slot { rung, walkers: (a, b) })| {
            if needed == count && cycle[a] != cycle[b] {
                return false;
            }
            let mut order = order;
            order.swap(a, b);
            added.push(rung);
            let found = visit(&slots[index + 1..], order, count - 1, added, wanted);
            added.pop();
            found
        })
    }
    let (slots, order) = survey(ladder, touching);
    let apart = |added: &[Rung]| {
        touching == Touching::Added || added.windows(2).all(|pair| !pair[0].touches(pair[1]))
    };
    visit(&slots, order, count, &mut Vec::new(), &|added| apart(added) && wanted(added))
}

/// The free slots from the top down, and where the walkers are at the bottom.
fn survey(ladder: &Ladder, touching: Touching) -> (Vec<Slot>, Order) {
    let grid = ladder.grid();
    let (mut slots, mut order) = (Vec::new(), START);
    for rung @ Rung { row, gap } in ladder.slots() {
        if grid[row][gap] {
            order.swap(gap, gap + 1);
        } else if (!grid[row][gap.saturating_sub(1)] || touching == Touching::OnItsLeft)
            && (!grid[row][gap + 1] || touching == Touching::OnItsRight)
        {
            slots.push(Slot { rung, walkers: (order[gap].into(), order[gap + 1].into()) });
        }
    }
    (slots, order)
}

/// Each walker's cycle, named for its lowest member, and the swaps needed to split them all.
fn cycles(order: &Order) -> (Order, usize) {
    let (mut cycle, mut swaps) = (START, 0);
    for first in 0..MAX_LINES {
        if usize::from(cycle[first]) != first {
            continue;
        }
        let mut walker = usize::from(order[first]);
        while walker != first {
            cycle[walker] = cycle[first];
            swaps += 1;
            walker = order[walker].into();
        }
    }
    (cycle, swaps)
}

fn search(slots: &[Slot], order: Order, count: usize, added: &mut Vec<Rung>) -> bool {
    let (cycle, needed) = cycles(&order);
    if count == 0 {
        return needed == 0;
    }
    // Whatever follows a slot can also follow an earlier slot with the same walkers: that one is
    // in a higher row, so it touches nothing that follows. Only the first of each pair is tried.
    let mut tried = [0u16; MAX_LINES];
    for (index, &Slot { rung, walkers: (a, b) }) in slots.iter().enumerate() {
        if (needed == count && cycle[a] != cycle[b])
            || tried[a.min(b)] & (1 << a.max(b)) != 0
            || added.last().is_some_and(|last| last.touches(rung))
        {
            continue;
        }
        tried[a.min(b)] |= 1 << a.max(b);
        let mut order = order;
        order.swap(a, b);
        added.push(rung);
        if search(&slots[index + 1..], order, count - 1, added) {
            return true;
        }
        added.pop();
    }
    false
}
