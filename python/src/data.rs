//! Python's data, copied so that the work needs no interpreter.

use passband::cli::embedded::{self, InMemory};
use passband::import::Frame;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyFloat, PyList, PyString};
use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(frozen, module = "passband._core")]
pub struct Data(embedded::MemoryFile);

/// A missing number is blank, and a whole one has no point, since pandas makes floats of integers beside a gap.
fn add_value(frame: &mut Frame, value: &Bound<PyAny>, text: &mut String) -> PyResult<()> {
    text.clear();
    if let Ok(string) = value.cast::<PyString>() {
        text.push_str(&string.to_string_lossy());
    } else if let Ok(truth) = value.cast::<PyBool>() {
        text.push_str(if truth.is_true() { "true" } else { "false" });
    } else if let Ok(number) = value.cast::<PyFloat>() {
        if !number.value().is_nan() {
            _ = write!(text, "{}", number.value());
        }
    } else if !value.is_none() {
        text.push_str(&value.str()?.to_string_lossy());
    }
    frame.add_value(text);
    Ok(())
}

#[pymethods]
impl Data {
    /// Each column is a name, a code for each row, and the distinct values that the codes stand for. With `None`
    /// for those, it has a float for each row.
    #[staticmethod]
    fn of_columns(name: String, rows: usize, columns: &Bound<PyAny>) -> PyResult<Self> {
        let (mut frame, mut text) = (Frame::new(rows), String::new());
        for column in columns.try_iter()? {
            let (name, cells, values): (String, PyBackedBytes, Option<Bound<PyList>>) = column?.extract()?;
            let cell_bytes = if values.is_some() { size_of::<u32>() } else { size_of::<f64>() };
            if cells.len() != cell_bytes * rows {
                return Err(PyValueError::new_err(format!("The column {name} does not have one value for each row.")));
            }
            match values {
                None => frame.add_numbers(&name, &cells),
                Some(values) => {
                    frame.add_column(&name, &cells);
                    values.iter().try_for_each(|value| add_value(&mut frame, &value, &mut text))?;
                }
            }
            columns.py().check_signals()?;
        }
        Ok(Self(embedded::MemoryFile::Frame(name, Arc::new(frame))))
    }

    #[staticmethod]
    fn of_bytes(name: String, bytes: &[u8]) -> Self {
        Self(embedded::MemoryFile::Bytes(name, bytes.into()))
    }
}

pub fn in_memory(named: HashMap<PathBuf, Bound<Data>>) -> InMemory {
    named.into_iter().map(|(path, data)| (path, data.get().0.clone())).collect()
}
