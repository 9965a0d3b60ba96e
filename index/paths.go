package index

import "iter"

// Paths yields the paths of the searchable files, in order.
func (s *Snapshot) Paths() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range s.Files {
			if !yield(s.Files[i].Path) {
				return
			}
		}
	}
}
