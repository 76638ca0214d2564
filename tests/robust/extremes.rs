//! Values at the ends of their ranges, which fuzzing has found to matter.
