//! One set of bones, with its slots and its clips.

use truetick_core::Error;

use crate::attachment::Slot;
use crate::bone::{Bone, Constraint};
use crate::keys::Keys;

pub(crate) struct Armature {
    pub(crate) name: String,
    pub(crate) frame_rate: f64,
    pub(crate) bones: Vec<Bone>,
    pub(crate) constraints: Vec<Constraint>,
    /// From back to front.
    pub(crate) slots: Vec<Slot>,
    pub(crate) clips: Vec<Keys>,
    /// What it plays where it is nested, and told nothing else.
    pub(crate) default_clip: usize,
    pub(crate) steps: Vec<Step>,
}

/// A step of placing the bones. Each needs only those before it.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Place(usize),
    Constrain(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Unseen,
    Waiting,
    Done,
}

struct Planner<'a> {
    bones: &'a [Bone],
    constraints: &'a [Constraint],
    progress: Vec<Progress>,
    is_placed: Vec<bool>,
    steps: Vec<Step>,
}

impl Armature {
    /// It fails with a bone that depends on itself, and the words for that.
    pub(crate) fn new(name: String, bones: Vec<Bone>, constraints: Vec<Constraint>) -> Result<Self, (usize, String)> {
        let (progress, is_placed) = (vec![Progress::Unseen; bones.len()], vec![false; bones.len()]);
        let mut planner = Planner { bones: &bones, constraints: &constraints, progress, is_placed, steps: Vec::new() };
        (0..bones.len()).try_for_each(|bone| planner.visit(bone)).map_err(|bone| {
            (bone, format!("the bone {:?} depends on itself, through its parents or an IK target", bones[bone].name))
        })?;
        let steps = planner.steps;
        Ok(Self {
            name,
            frame_rate: 30.0,
            bones,
            constraints,
            slots: Vec::new(),
            clips: Vec::new(),
            default_clip: 0,
            steps,
        })
    }

    pub(crate) fn bone(&self, name: &str) -> Result<usize, Error> {
        find("bone", name, self.bones.iter().map(|bone| &*bone.name))
    }

    pub(crate) fn slot(&self, name: &str) -> Result<usize, Error> {
        find("slot", name, self.slots.iter().map(|slot| &*slot.name))
    }

    /// Unlike the others, it makes no error, since a nested armature asks in every pose.
    pub(crate) fn clip(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    /// Whether `bone` is `root`, or hangs from it.
    pub(crate) fn is_under(&self, bone: usize, root: usize) -> bool {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent).any(|bone| bone == root)
    }
}

impl Planner<'_> {
    /// A bone comes after its parent, and after the targets of the constraints that start at it.
    fn visit(&mut self, bone: usize) -> Result<(), usize> {
        match std::mem::replace(&mut self.progress[bone], Progress::Waiting) {
            Progress::Waiting => return Err(bone),
            Progress::Done => {}
            Progress::Unseen => {
                self.bones[bone].parent.map_or(Ok(()), |parent| self.visit(parent))?;
                self.place(bone);
                for (index, constraint) in self.constraints.iter().enumerate().filter(|(_, it)| it.root == bone) {
                    self.visit(constraint.target)?;
                    if let Some(tip) = constraint.tip {
                        self.place(tip);
                    }
                    self.steps.push(Step::Constrain(index));
                }
            }
        }
        self.progress[bone] = Progress::Done;
        Ok(())
    }

    fn place(&mut self, bone: usize) {
        if !std::mem::replace(&mut self.is_placed[bone], true) {
            self.steps.push(Step::Place(bone));
        }
    }
}

/// The place of `name` among `names`. The error lists them.
pub(crate) fn find<'a>(
    kind: &'static str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Error> {
    names.clone().position(|known| known == name).ok_or_else(|| Error::unknown_name(kind, name, names))
}
