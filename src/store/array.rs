//! A growing array that lives in memory or in a temporary file, as its [`Memory`] decides.

use std::fs::File;
use std::io::{self, Write};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bytemuck::Pod;
use memmap2::MmapRaw;

use super::Memory;
use crate::Result;

/// Disk space is taken in steps of this size. Linux maps all of a step when any of it is touched, so they are small.
static ZEROS: [u8; 1 << 16] = [0; 1 << 16];

pub struct Array<T> {
    memory: Memory,
    /// Whoever else holds it only lets its pages go, and never reads or writes them.
    pub(super) map: Arc<MmapRaw>,
    file: Option<File>,
    /// The bytes that can be written to. A full disk must fail a write to the file, as it would kill one to the mapping.
    secured: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Array<T> {
    pub fn with_capacity(memory: &Memory, capacity: usize) -> Result<Self> {
        let (map, file) = memory.map(capacity.max(1) * size_of::<T>()).map_err(|error| memory.failure(error))?;
        let secured = if file.is_some() { 0 } else { map.len() };
        Ok(Self { memory: memory.clone(), map, file, secured, len: 0, items: PhantomData })
    }

    pub fn zeros(memory: &Memory, len: usize) -> Result<Self> {
        let mut array = Self::with_capacity(memory, len)?;
        array.grow(len)?;
        Ok(array)
    }

    pub fn copy_of(memory: &Memory, items: &[T]) -> Result<Self> {
        let mut array = Self::with_capacity(memory, items.len())?;
        array.extend(items).map(|()| array)
    }

    pub fn collect(memory: &Memory, items: impl Iterator<Item = T>) -> Result<Self> {
        let mut array = Self::with_capacity(memory, items.size_hint().0)?;
        items.into_iter().try_for_each(|item| array.push(item)).map(|()| array)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Self::copy_of(&self.memory, self)
    }

    pub fn push(&mut self, item: T) -> Result<()> {
        self.grow(1).map(|added| added[0] = item)
    }

    pub fn extend(&mut self, items: &[T]) -> Result<()> {
        self.grow(items.len()).map(|added| added.copy_from_slice(items))
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Adds places to be filled. They are zero unless they were truncated away.
    #[inline]
    pub fn grow(&mut self, more: usize) -> Result<&mut [T]> {
        let start = self.len;
        if (start + more) * size_of::<T>() > self.secured {
            self.secure(start + more)?;
        }
        self.len += more;
        Ok(&mut self[start..])
    }

    #[cold]
    fn secure(&mut self, len: usize) -> Result<()> {
        let bytes = len * size_of::<T>();
        if bytes > self.map.len() {
            let mut larger = Self::with_capacity(&self.memory, len.max(4 * self.len))?;
            larger.extend(self)?;
            *self = larger;
        }
        self.secure_on_disk(bytes).map_err(|error| self.memory.failure(error))
    }

    fn secure_on_disk(&mut self, bytes: usize) -> io::Result<()> {
        while let Some(file) = self.file.as_mut().filter(|_| self.secured < bytes) {
            let step = ZEROS.len().min(self.map.len() - self.secured);
            file.write_all(&ZEROS[..step])?;
            self.secured += step;
        }
        Ok(())
    }
}

impl<T: Pod> Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is aligned to a page and holds `len` items, and any bytes are a valid `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Pod> DerefMut for Array<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and only this array reaches the bytes.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}

/// Cuts `values` into consecutive slices of the given lengths, for threads to fill.
pub fn cut<T>(mut values: &mut [T], lengths: impl IntoIterator<Item = usize>) -> Vec<&mut [T]> {
    lengths.into_iter().map(|length| values.split_off_mut(..length).expect("the lengths fit")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_its_items_when_it_moves_to_disk() {
        let memory = Memory::new(Some(100_000), std::env::temp_dir());
        let mut array = Array::collect(&memory, 0..10u32).unwrap();
        assert!(array.file.is_none());
        (10..700_000).for_each(|item| array.push(item).unwrap());
        assert!(array.file.is_some());
        assert!(array.iter().copied().eq(0..700_000));
    }
}
