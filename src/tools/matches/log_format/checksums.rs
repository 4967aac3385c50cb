//! What a program's files held when it played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// By the name of each file, as the command gives it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checksums(pub BTreeMap<String, String>);

impl Checksums {
    /// The name of a file that both know, with different contents.
    pub fn difference<'a>(&'a self, other: &Self) -> Option<&'a str> {
        let differs =
            |&(name, sum): &(&String, &String)| other.0.get(name).is_some_and(|it| it != sum);
        self.0.iter().find(differs).map(|(name, _)| name.as_str())
    }
}
