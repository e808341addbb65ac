package crops

import "gaborscope/engine/vision/crops/internal/cache"

// Forget deletes all that the cache holds of the dataset with this root.
func Forget(root string) error { return cache.Forget(root) }
