//! Timelines: the `.keys` model, expanding references, sampling.
