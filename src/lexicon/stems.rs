//! Stems: the words that have each, and how many documents hold it.

use std::cmp::Reverse;

use crate::Result;
use crate::counts::{FIRST_ID, Inventory, Role};
use crate::store::{Index, Lists, Records, Sections};

/// The most forms that are tried for one stem.
pub const MAX_FORMS: usize = 6;

pub struct Stems {
    ids: Index,
    /// Occurrences and documents.
    counts: Records<2>,
    forms: Lists<2>,
}

impl Stems {
    pub fn insert(sections: &mut Sections, inventory: &Inventory) -> Result<()> {
        Index::insert(sections, "stems.texts", inventory.stems.iter().map(|stem| (&*stem.text, &*stem.text)))?;
        let counts: Vec<_> = inventory.stems.iter().map(|stem| [stem.count, stem.documents]).collect();
        sections.insert("stems.counts", Records::build(&counts)?);

        let mut forms: Vec<(u32, [u32; 2])> = Vec::new();
        for kind in inventory.types.iter().filter(|kind| kind.count > 0) {
            if let Role::Term(stem @ FIRST_ID..) = kind.role {
                forms.push((stem, [kind.word, kind.count]));
            }
        }
        forms.sort_unstable();
        forms.dedup_by(|(stem, [word, count]), (kept_stem, [kept_word, total])| {
            let is_same = (stem, word) == (kept_stem, kept_word);
            *total += if is_same { *count } else { 0 };
            is_same
        });
        forms.sort_by_key(|&(stem, [_, count])| (stem, Reverse(count)));
        Lists::insert(sections, "stems.forms", forms)
    }

    pub fn open(sections: &Sections) -> Result<Self> {
        // Checked now, so that the counts can be handed out with no check after them.
        for name in ["stems.counts", "stems.texts", "stems.texts.starts", "stems.texts.slots"] {
            sections.get(name, |section| section.read_all().map(drop))?;
        }
        Ok(Self {
            ids: Index::open(sections, "stems.texts")?,
            counts: Records::open(sections, "stems.counts")?,
            forms: Lists::open(sections, "stems.forms")?,
        })
    }

    /// One more than the highest id.
    pub fn size(&self) -> usize {
        self.counts.count()
    }

    pub fn id(&self, stem: &str) -> Option<u32> {
        self.ids.get(stem)
    }

    pub fn count(&self, id: u32) -> u32 {
        self.counts.get(id as usize).map_or(0, |[count, _]| count)
    }

    pub fn documents(&self, id: u32) -> u32 {
        self.counts.get(id as usize).map_or(0, |[_, documents]| documents)
    }

    /// The words that have this stem and their counts, commonest first.
    pub fn forms(&self, id: u32) -> impl Iterator<Item = [u32; 2]> {
        self.forms.list(id).iter()
    }

    /// Fills `forms` with those worth trying, and their probabilities.
    pub fn likely_forms(&self, id: u32, forms: &mut Vec<(u32, f32)>) {
        const SMALLEST_SHARE: f32 = 0.002;
        let total = self.count(id) as f32;
        let shares = self.forms(id).take(MAX_FORMS).map(|[word, count]| (word, count as f32 / total));
        forms.clear();
        forms.extend(
            shares
                .enumerate()
                .take_while(|&(rank, (_, share))| rank == 0 || share >= SMALLEST_SHARE)
                .map(|(_, form)| form),
        );
    }

    /// Every stem at the place of its id.
    pub fn stems(&self) -> Vec<String> {
        (0..self.size() as u32).map(|id| self.ids.text(id).into()).collect()
    }
}
