//! The options after a URL's `?`, under the names that PHP's other clients give them.

/// Why a URL is refused. It never quotes the URL: a typo can put the password anywhere.
pub type Parsed<T> = Result<T, String>;

/// Names are in lower case.
pub struct Options(Vec<(String, String)>);

impl Options {
    pub fn parse(query: &str) -> Self {
        let pairs = form_urlencoded::parse(query.as_bytes());
        Self(pairs.map(|(name, value)| (name.trim().to_lowercase(), value.into_owned())).collect())
    }

    /// The values, other than empty ones, of the options with any of these names.
    pub fn all(&self, names: &[&str]) -> Vec<String> {
        let named = self.0.iter().filter(|(name, value)| names.contains(&name.as_str()) && !value.is_empty());
        named.map(|(_, value)| value.clone()).collect()
    }

    pub fn text(&self, names: &[&str]) -> Parsed<Option<String>> {
        let value = agreed(self.all(names), &format!("values for {}", names[0]))?;
        match value.as_ref().is_some_and(|value| value.contains('\0')) {
            true => Err(format!("{} must not contain a null byte", names[0])),
            false => Ok(value),
        }
    }

    pub fn flag(&self, names: &[&str]) -> Parsed<Option<bool>> {
        let flag = |value: String| match value.trim().to_lowercase().as_str() {
            "1" | "true" | "yes" | "on" => Ok(true),
            "0" | "false" | "no" | "off" => Ok(false),
            _ => Err(format!("{} must be 1 or 0", names[0])),
        };
        self.text(names)?.map(flag).transpose()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Symfony lists servers as `host[a:26379]&host[b:26379]`.
    pub fn hosts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|(name, _)| name.strip_prefix("host[")?.strip_suffix(']'))
    }
}

/// The one value that all of them have, if there are any.
pub fn agreed<T: PartialEq>(mut values: Vec<T>, plural: &str) -> Parsed<Option<T>> {
    values.dedup();
    if values.len() > 1 { Err(format!("it has two different {plural}")) } else { Ok(values.pop()) }
}
