//! Sums of products in Einstein's notation, as transposes and matrix products.

use anyhow::{Context, Result, ensure};
use hip_nn::Reduce;

use super::{Claim, Operator, one};
use crate::value::{Shape, Value};

/// A letter, or for an axis of the ellipsis, a negative number that counts from its end.
type Label = i32;

/// The letters before the ellipsis, and those after it if there is one.
struct Term(Vec<Label>, Option<Vec<Label>>);

impl Term {
    fn parse(text: &str) -> Result<Self> {
        let letters = |part: &str| Vec::from_iter(part.bytes().map(Label::from));
        let plain = text.replacen("...", "", 1);
        ensure!(plain.bytes().all(|byte| byte.is_ascii_alphabetic()), "{text:?} is not a term");
        ensure!(
            plain.chars().all(|letter| plain.matches(letter).count() == 1),
            "a diagonal is not supported"
        );
        Ok(match text.split_once("...") {
            Some((before, after)) => Self(letters(before), Some(letters(after))),
            None => Self(letters(text), None),
        })
    }

    fn letters(&self) -> impl Iterator<Item = Label> {
        self.0.iter().chain(self.1.iter().flatten()).copied()
    }

    fn labels(&self, unnamed: usize) -> Vec<Label> {
        let rest =
            self.1.iter().flat_map(|after| (-(unnamed as Label)..0).chain(after.iter().copied()));
        self.0.iter().copied().chain(rest).collect()
    }
}

struct Labelled<'a> {
    value: Value<'a>,
    labels: Vec<Label>,
}

impl<'a> Labelled<'a> {
    fn axis(&self, label: Label) -> Option<usize> {
        self.labels.iter().position(|&own| own == label)
    }

    fn length(&self, label: Label) -> usize {
        self.axis(label).map_or(1, |axis| self.value.shape()[axis])
    }

    /// With its axes in the order of `labels`, and summed over the others.
    fn arranged(self, labels: &[Label]) -> Result<Value<'a>> {
        let summed = Shape::from_iter(
            (0..self.labels.len()).filter(|&axis| !labels.contains(&self.labels[axis])),
        );
        let order = Shape::from_iter(
            labels.iter().filter_map(|&label| self.axis(label)).chain(summed.clone()),
        );
        let shape = Shape::from_iter(labels.iter().map(|&label| self.length(label)));
        let value =
            if summed.is_empty() { self.value } else { self.value.reduce(Reduce::Sum, &summed)? };
        value.permuted(&order)?.reshape(&shape)
    }

    /// The product, summed over all labels but the `needed` ones.
    fn contract(self, other: Self, needed: &[Label]) -> Result<Self> {
        let group = |of: &Self, beside: &Self, is_shared: bool, is_needed: bool| {
            let belongs = |&label: &Label| {
                (beside.axis(label).is_some(), needed.contains(&label)) == (is_shared, is_needed)
            };
            Vec::from_iter(of.labels.iter().copied().filter(belongs))
        };
        let (batch, depth) = (group(&self, &other, true, true), group(&self, &other, true, false));
        let (rows, columns) =
            (group(&self, &other, false, true), group(&other, &self, false, true));
        let labels = [&self.labels[..], &other.labels].concat();
        let broadcast = |a: usize, b: usize| if a == 1 { b } else { a };
        let lengths = Vec::from_iter(
            labels.iter().map(|&label| broadcast(self.length(label), other.length(label))),
        );
        let shape = |group: &[Label]| {
            Shape::from_iter(
                group
                    .iter()
                    .filter_map(|label| Some(lengths[labels.iter().position(|own| own == label)?])),
            )
        };
        let matrices = |side: Self, groups: [&[Label]; 3]| {
            let all = groups.concat();
            side.arranged(&all)?
                .broadcast(&shape(&all))?
                .reshape(&groups.map(|group| shape(group).iter().product()))
        };
        let product = matrices(self, [&batch, &rows, &depth])?
            .product(matrices(other, [&batch, &depth, &columns])?, None)?;
        let labels = [batch, rows, columns].concat();
        Ok(Self { value: product.reshape(&shape(&labels))?, labels })
    }
}

pub fn einsum(node: &Claim) -> Result<Operator> {
    node.takes_floats()?;
    let equation = node.text("equation").context("it has no equation")?.replace(' ', "");
    let (left, right) = equation
        .split_once("->")
        .map_or((&equation[..], None), |(left, right)| (left, Some(right)));
    let terms = left.split(',').map(Term::parse).collect::<Result<Vec<_>>>()?;
    let mut letters = Vec::from_iter(terms.iter().flat_map(Term::letters));
    letters.sort_unstable();
    let once = letters.chunk_by(|a, b| a == b).filter(|same| same.len() == 1).map(|same| same[0]);
    let result = right.map_or_else(|| Ok(Term(Vec::new(), Some(once.collect()))), Term::parse)?;
    ensure!(
        result.letters().all(|letter| letters.contains(&letter)),
        "its result has a new letter"
    );
    one(move |call| {
        let (inputs, mut operands, mut most_unnamed) = (call.all_inputs()?, Vec::new(), 0);
        ensure!(inputs.len() == terms.len(), "{equation:?} does not have {} terms", inputs.len());
        for (term, value) in terms.iter().zip(inputs) {
            let unnamed = value.rank().saturating_sub(term.letters().count());
            let labels = term.labels(unnamed);
            ensure!(
                labels.len() == value.rank(),
                "{equation:?} does not fit the shape {:?}",
                value.shape()
            );
            most_unnamed = most_unnamed.max(unnamed);
            operands.push(Labelled { value, labels });
        }
        let (wanted, mut product) = (result.labels(most_unnamed), operands.remove(0));
        while !operands.is_empty() {
            let next = operands.remove(0);
            let needed = operands.iter().flat_map(|later| &later.labels).chain(&wanted);
            product = product.contract(next, &Vec::from_iter(needed.copied()))?;
        }
        product.arranged(&wanted)
    })
}
