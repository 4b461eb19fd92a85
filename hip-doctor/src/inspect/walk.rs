//! Goes through a file's code objects, one in memory at a time, and judges them for each GPU.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hsaco::kpack::{Archive, Reference};
use hsaco::{Bundle, CodeObject, EntryId};

use super::container::{self, Kind};
use super::contents::Contents;
use super::modules::{Loader, Module};
use super::offer::{Offer, Parsed};
use super::outcome::Outcome;
use super::packs::{self, Place, Search};
use super::setting::Setting;
use super::verdict::{Tally, Verdict};
use super::{Request, neighbours};

/// Each may cost as much as reading the whole file.
const MAX_UNREADABLE_EMBEDDED: usize = 64;

pub struct Walk<'a> {
    pub contents: Contents,
    pub bundles: usize,
    pub compressed_bundles: usize,
    pub modules: usize,
    pub archives: Option<Vec<String>>,
    /// Those of one GPU are together.
    tallies: Vec<Tally<'a>>,
}

impl<'a> Walk<'a> {
    pub fn new(request: &'a Request) -> Self {
        let runtime = &request.runtime;
        let settings = request.gpus.iter().flat_map(|gpu| {
            gpu.target.in_each_mode().into_iter().map(move |target| Setting {
                gpu,
                target,
                runtime,
            })
        });
        Self {
            contents: Contents::new(request.all_kernels),
            bundles: 0,
            compressed_bundles: 0,
            modules: 0,
            archives: None,
            tallies: settings.map(Tally::new).collect(),
        }
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let is_same_gpu = |a: &Tally<'_>, b: &Tally<'_>| std::ptr::eq(a.setting.gpu, b.setting.gpu);
        self.tallies.chunk_by(is_same_gpu).map(Verdict::of).collect()
    }

    fn offers(&self) -> Vec<Offer<'a>> {
        self.tallies.iter().map(|tally| Offer::new(tally.setting)).collect()
    }

    fn parse(&mut self, id: &str, image: &[u8]) -> Parsed {
        let parsed = CodeObject::parse(image);
        match &parsed {
            Ok(object) => self.contents.add(object),
            Err(cause) => self.contents.add_unreadable(self.bundles, id, cause),
        }
        parsed
    }

    pub fn bare_object(&mut self, image: &[u8]) -> Result<()> {
        let object = self.parse("", image)?;
        for (mut offer, tally) in self.offers().into_iter().zip(&mut self.tallies) {
            offer.see(None, &Ok(object.clone()));
            let outcome = match offer.setting.is_processor_of(object.target()) {
                true => offer.setting.load(&object),
                false => offer.outcome().unwrap_or_else(|| offer.no_code()),
            };
            tally.add(outcome, offer.for_hip_rs);
        }
        Ok(())
    }

    /// The bundles that fill `rest`. `is_program` matters only in a fat binary.
    pub fn bundles(&mut self, mut rest: &[u8], kind: Kind, is_program: bool) -> Result<()> {
        while !rest.is_empty() {
            self.bundles += 1;
            let mut offers = self.offers();
            let scanned = Bundle::scan(rest, |name, image| {
                let id = EntryId::new(name);
                if id.is_for_amd_gpu() {
                    let object = self.parse(name, image);
                    offers.iter_mut().for_each(|offer| offer.see_entry(id, &object));
                } else {
                    self.contents.add_other(name);
                    offers.iter_mut().for_each(|offer| offer.see_other(id));
                }
            });
            let scanned = match scanned {
                Err(cause) if kind == Kind::FatBinary || self.bundles > 1 => {
                    return Err(cause).context(format!("bundle {}", self.bundles));
                }
                scanned => scanned?,
            };
            self.compressed_bundles += usize::from(scanned.compressed_format().is_some());
            for (offer, tally) in offers.iter().zip(&mut self.tallies) {
                let mut outcome = offer.outcome_in(&scanned);
                if kind == Kind::FatBinary {
                    outcome = outcome.and(neighbours::judge(offer, &offers, &scanned, is_program));
                }
                tally.add(outcome, offer.for_hip_rs);
            }
            rest = scanned.rest();
        }
        Ok(())
    }

    /// The bundles of the library at `path` that have these `numbers` in its archives.
    pub fn packed(&mut self, path: &Path, reference: &Reference, numbers: &[u32]) -> Result<()> {
        let search = Search::new(path, reference)?;
        let places = search.places()?;
        let files = Vec::from_iter(places.iter().map(|place| container::map(&place.path)));
        self.archives = Some(places.iter().map(|place| place.path.display().to_string()).collect());
        let mut archives = Vec::new();
        let mut flaws = vec![None; self.tallies.len()];
        for (place, file) in places.iter().zip(&files) {
            match packs::open(&place.path, file) {
                Ok(archive) => archives.push((place, archive)),
                Err(flaw) => {
                    let opened = self.tallies.iter().map(|t| place.is_opened_for(&t.setting));
                    for (slot, _) in flaws.iter_mut().zip(opened).filter(|(_, opened)| *opened) {
                        slot.get_or_insert(flaw.clone());
                    }
                }
            }
        }
        for number in numbers {
            let mut gaps = flaws.clone();
            let offers =
                self.packed_bundle(&format!("{}#{number}", reference.name), &archives, &mut gaps);
            for ((offer, gap), tally) in offers.iter().zip(gaps).zip(&mut self.tallies) {
                let missing = || gap.unwrap_or_else(|| search.missing(offer.setting.target));
                let outcome = offer.outcome().unwrap_or_else(missing);
                tally.add(outcome.and(packs::support(offer.setting.runtime)), offer.for_hip_rs);
            }
        }
        Ok(())
    }

    /// What `archives` offer under `name`. Each of `gaps` gets the reason why one offers nothing.
    fn packed_bundle(
        &mut self,
        name: &str,
        archives: &[(&Place, Archive<'_>)],
        gaps: &mut [Option<Outcome>],
    ) -> Vec<Offer<'a>> {
        self.bundles += 1;
        let mut offers = self.offers();
        for (place, archive) in archives {
            for (target, image) in archive.images(name) {
                let id = format!("{name} for {target}");
                let image =
                    image.inspect_err(|e| self.contents.add_unreadable(self.bundles, &id, e));
                let object = image.and_then(|image| self.parse(&id, &image));
                for offer in offers.iter_mut().filter(|offer| place.is_opened_for(&offer.setting)) {
                    offer.see(target.parse().ok(), &object);
                }
            }
            for (offer, gap) in offers.iter_mut().zip(&mut *gaps) {
                if !offer.is_taken() && packs::serves(place, archive, &offer.setting) {
                    let path = place.path.display();
                    offer.doubt(format!(
                        "some releases of HIP look no further than {path}, which lacks {name}"
                    ));
                    gap.get_or_insert(Outcome::fails(format_args!(
                        "{path} has no {name}, so the two come from different builds; install \
                         both from one release"
                    )));
                }
            }
        }
        offers
    }

    /// An archive by itself, in which each name is a bundle of some library.
    pub fn archive(&mut self, path: &Path, file: &[u8]) -> Result<()> {
        let place = Place { path: path.to_owned(), target: None };
        let archives = [(&place, Archive::parse(file)?)];
        for name in archives[0].1.names() {
            let offers = self.packed_bundle(name, &archives, &mut vec![None; self.tallies.len()]);
            for (offer, tally) in offers.iter().zip(&mut self.tallies) {
                let outcome = offer.outcome().unwrap_or_else(|| offer.no_code());
                tally.add(outcome.and(packs::support(offer.setting.runtime)), offer.for_hip_rs);
            }
        }
        ensure!(self.bundles > 0, "it is a .kpack archive with nothing in it");
        Ok(())
    }

    /// The code objects and bundles that lie anywhere in the `parts` of a program.
    pub fn embedded(&mut self, parts: &[&[u8]], loader: Loader) -> Result<()> {
        let (mut modules, mut unreadable) = (Vec::new(), 0);
        for part in parts {
            let mut end = 0;
            for start in hsaco::find_embedded(part)? {
                if start < end {
                    continue;
                }
                let (file, mut module) = (&part[start..], Module::default());
                let len = self.embedded_file(file, &mut module);
                unreadable += usize::from(len.is_none());
                ensure!(
                    unreadable <= MAX_UNREADABLE_EMBEDDED,
                    "more than {MAX_UNREADABLE_EMBEDDED} of the code objects in it are unreadable"
                );
                end = start + len.unwrap_or(0);
                module.join(len.map_or(file, |len| &file[..len]), &mut modules);
            }
        }
        // A compiler may emit a constant once for each place that uses it.
        let mut seen = HashSet::new();
        modules.retain(|module| seen.insert(module.files.clone()));
        for tally in &mut self.tallies {
            for module in &modules {
                let (outcome, for_hip_rs) = module.judge(&tally.setting, loader);
                tally.add(outcome, for_hip_rs);
            }
        }
        self.modules = modules.len();
        Ok(())
    }

    /// Returns the length of what starts `file`, if it can be read.
    fn embedded_file(&mut self, file: &[u8], module: &mut Module<'_>) -> Option<usize> {
        const ID: &str = "an embedded file";
        if !Bundle::is_bundle(file) {
            let object = self.parse(ID, file).ok();
            module.see(file, object.as_ref());
            return Some(object?.bytes().len());
        }
        self.bundles += 1;
        let scanned = Bundle::scan(file, |id, image| match EntryId::new(id).is_for_amd_gpu() {
            true => module.see(image, self.parse(id, image).ok().as_ref()),
            false => self.contents.add_other(id),
        });
        let scanned =
            scanned.inspect_err(|e| self.contents.add_unreadable(self.bundles, ID, e)).ok()?;
        self.compressed_bundles += usize::from(scanned.compressed_format().is_some());
        Some(file.len() - scanned.rest().len())
    }
}
