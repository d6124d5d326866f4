//! Sokoban is small enough to search in full, so the explorer's verdicts can be checked.

use std::collections::HashSet;

use truetick_core::prelude::*;
use truetick_explore::FindingKind;

use crate::Explorer;
use crate::toy::{config, kinds, replayed};

/// `@` is the keeper, `$` a crate and `.` a place for one. Each has whether a wrong push can make it unsolvable.
const LEVELS: [(&str, bool); 5] = [
    ("#######|#@ $ .#|#######", false),
    ("######|#    #|#@$  #|#   .#|######", true),
    ("#######|#.    #|# $#$ #|#  @ .#|#######", true),
    ("########|#   #  #|# $  $ #|#.#@#  #|#.  $ .#|########", true),
    ("#######|#. #  #|#  $  #|# $#$ #|#.  @.#|#     #|#######", true),
];
const WAYS: [(Key, IVec2); 4] =
    [(Key::Left, IVec2::NEG_X), (Key::Right, IVec2::X), (Key::Up, IVec2::NEG_Y), (Key::Down, IVec2::Y)];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sokoban {
    keeper: IVec2,
    /// In order.
    crates: Vec<[i32; 2]>,
    level: usize,
}

fn find(level: usize, sign: char) -> Vec<[i32; 2]> {
    let rows = (0..).zip(LEVELS[level].0.split('|'));
    let mut found = Vec::from_iter(
        rows.flat_map(|(y, row)| (0..).zip(row.chars()).filter(|&(_, it)| it == sign).map(move |(x, _)| [x, y])),
    );
    found.sort_unstable();
    found
}

impl Sokoban {
    fn step(&mut self, way: IVec2) {
        let rows = LEVELS[self.level].0;
        let is_wall =
            |at: IVec2| rows.as_bytes()[(at.y * (rows.find('|').unwrap() as i32 + 1) + at.x) as usize] == b'#';
        let (next, beyond) = (self.keeper + way, self.keeper + 2 * way);
        match self.crates.iter().position(|&at| at == next.to_array()) {
            _ if is_wall(next) => return,
            Some(_) if is_wall(beyond) || self.crates.contains(&beyond.to_array()) => return,
            Some(index) => self.crates[index] = beyond.to_array(),
            None => {}
        }
        self.crates.sort_unstable();
        self.keeper = next;
    }

    fn can_be_solved(&self) -> bool {
        let (mut waiting, mut seen) = (vec![self.clone()], HashSet::new());
        while let Some(state) = waiting.pop() {
            for (_, way) in WAYS {
                let mut next = state.clone();
                next.step(way);
                waiting.extend(seen.insert(next.clone()).then_some(next));
            }
        }
        let places = find(self.level, '.');
        seen.iter().any(|state| state.crates == places)
    }
}

impl App for Sokoban {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let level = ctx.option("level")?;
        Ok(Self { keeper: find(level, '@')[0].into(), crates: find(level, '$'), level })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if let Some(&(_, way)) = WAYS.iter().find(|(key, _)| ctx.input().pressed(*key)) {
            self.step(way);
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn it_solves_each_level_and_what_it_calls_stuck_cannot_be_solved() {
    for (level, (_, has_trap)) in LEVELS.into_iter().enumerate() {
        for seed in 0..2 {
            let (config, places) = (|| config().seed(seed).option("level", level, ""), find(level, '.'));
            assert!(Headless::<Sokoban>::new(config()).unwrap().app().can_be_solved(), "level {level}");
            let explorer = Explorer::<Sokoban>::new(config()).cell(Sokoban::clone);
            let report = explorer.goal(move |game| game.crates == places).run(2_500_000).unwrap();
            assert_eq!(replayed::<Sokoban>(config(), report.goal().unwrap()).app().crates, find(level, '.'));
            assert_eq!(kinds(&report), Vec::from_iter(has_trap.then_some(FindingKind::Stuck)), "level {level}");
            for finding in report.findings() {
                assert!(!replayed::<Sokoban>(config(), finding.route()).app().can_be_solved(), "level {level}");
            }
        }
    }
}
