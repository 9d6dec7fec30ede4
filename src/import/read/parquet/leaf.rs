//! The schema's leaves, in the order of a row group's columns.

use parquet::basic::{ConvertedType, LogicalType, Repetition};
use parquet::schema::types::{SchemaDescriptor, Type};

#[derive(Clone, Default)]
pub struct Leaf {
    /// Dotted, without the `list.element` and `key_value` that only spell a list or a map.
    pub name: String,
    /// For each list round the leaf, from the outside in: the definition level at which it has an element.
    pub lists: Vec<i16>,
    /// The definition level of a value that is not null.
    pub defined: i16,
    is_in_variant: bool,
}

impl Leaf {
    pub(super) fn without_nulls(&self) -> Self {
        Self { defined: 0, ..self.clone() }
    }

    pub(super) fn is_variant_value(&self) -> bool {
        self.is_in_variant && self.name.ends_with(".value")
    }
}

pub(crate) fn all(schema: &SchemaDescriptor) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    if schema.root_schema().is_group() {
        schema.root_schema().get_fields().iter().for_each(|field| collect(field, Leaf::default(), 0, &mut leaves));
    }
    leaves
}

/// `unnamed` is how many levels, from this one down, belong to an enclosing list or map.
fn collect(field: &Type, mut leaf: Leaf, unnamed: usize, leaves: &mut Vec<Leaf>) {
    let info = field.get_basic_info();
    if unnamed == 0 {
        leaf.name = if leaf.name.is_empty() { info.name().into() } else { format!("{}.{}", leaf.name, info.name()) };
    }
    let repetition = if info.has_repetition() { info.repetition() } else { Repetition::REQUIRED };
    leaf.defined = leaf.defined.saturating_add(i16::from(repetition != Repetition::REQUIRED));
    if repetition == Repetition::REPEATED {
        leaf.lists.push(leaf.defined);
    }
    if field.is_primitive() {
        return leaves.push(leaf);
    }
    leaf.is_in_variant |= matches!(info.logical_type_ref(), Some(LogicalType::Variant { .. }));
    let below = match (info.logical_type_ref(), info.converted_type()) {
        (Some(LogicalType::List), _) | (_, ConvertedType::LIST) => 2,
        (Some(LogicalType::Map), _) | (_, ConvertedType::MAP) => 1,
        // An older list of structs has no level for the element.
        _ if field.get_fields().len() > 1 => 0,
        _ => unnamed.saturating_sub(1),
    };
    field.get_fields().iter().for_each(|inner| collect(inner, leaf.clone(), below, leaves));
}
