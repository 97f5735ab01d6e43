//! Every so-many-th key of some tables. They lie close together, so a long search that starts among them touches few pages.

use super::search::Keys;
use super::{Memory, Probe, Records, Sections, search_together};
use crate::Result;
use crate::branchless::push_if;

const SPACING: u32 = 16;
/// A shorter search gains nothing.
const SHORTEST: u32 = 4 * SPACING;

/// Those of the first tables, as far as they have any.
pub struct Samples(Vec<Records<1>>);

impl Samples {
    /// Samples the table that is stored under `name`.
    pub fn insert<const N: usize>(sections: &mut Sections, name: &str, memory: &Memory, largest: u32) -> Result<()> {
        let table = Records::<N>::open(sections, name)?;
        let samples = Records::build_with(memory, count(&table), [largest], |at| [table.key(at as u32 * SPACING)])?;
        sections.insert(&format!("{name}.samples"), samples);
        Ok(())
    }

    pub fn open(sections: &Sections, names: impl Iterator<Item = String>) -> Result<Self> {
        let names = names.map(|name| name + ".samples").take_while(|name| sections.contains(name));
        names.map(|name| Records::open(sections, &name)).collect::<Result<_>>().map(Self)
    }

    /// Whether they are the samples of `tables`, which only a forged file fails.
    pub fn fit<const N: usize>(&self, tables: &[Records<N>]) -> bool {
        self.0.iter().zip(tables).all(|(samples, table)| {
            samples.count() == count(table)
                && (0..samples.count() as u32).all(|at| samples.key(at) == table.key(at * SPACING))
        })
    }

    /// Narrows each long probe to the records from one sample to the next.
    pub fn narrow(&self, probes: &mut [Probe]) {
        let mut long = Vec::with_capacity(probes.len() + 1);
        for (at, probe) in probes.iter().enumerate() {
            push_if(&mut long, at, (probe.end - probe.first > SHORTEST) & ((probe.table as usize) < self.0.len()));
        }
        // The first sample may belong to an earlier range, but a search never reads its first key.
        let rough = |&at: &usize| {
            let Probe { key, first, end, table, .. } = probes[at];
            Probe::new(key, first / SPACING..end.div_ceil(SPACING)).in_table(table)
        };
        let mut rough: Vec<Probe> = long.iter().map(rough).collect();
        search_together(&self.0, &mut rough);
        for (at, rough) in long.into_iter().zip(rough) {
            // This checks the samples that the answer rests on.
            self.0[rough.table as usize].found(&rough);
            let (Probe { key, first, end, table, .. }, start) = (probes[at], rough.place() * SPACING);
            probes[at] = Probe::new(key, start.max(first)..start.saturating_add(SPACING).min(end)).in_table(table);
        }
    }
}

/// With one more, as [`Records::found`] needs.
fn count<const N: usize>(table: &Records<N>) -> usize {
    table.count().div_ceil(SPACING as usize) + 1
}
