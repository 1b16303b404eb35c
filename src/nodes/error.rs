//! What can go wrong. php/exceptions.rs says which exception each becomes.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The node is in no heap")]
    InNoHeap,
    #[error("The node is in another heap")]
    InAnotherHeap,
    #[error("A heap holds either KeyNodes or nodes with their own compare(), not both")]
    Mixed,
    #[error("Cannot change a heap while compare() is running on its nodes")]
    Comparing,
    #[error("The heap was changed while compare() was running on its nodes")]
    Overtaken,
    #[error("Cannot change the order of a PriorityMap that has entries")]
    Reordered,
    #[error("Invalid serialized data for {class}: {cause}")]
    Malformed { class: String, cause: String },
}
