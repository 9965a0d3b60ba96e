package index

import "iter"

// Paths yields the paths of the searchable files, in order.
func (s *Snapshot) Paths() iter.Seq[string] { return pathsOf(s.Files) }

// Paths yields the paths of the listed files, in order.
func (u *Unindexed) Paths() iter.Seq[string] { return pathsOf(u.Files) }

func pathsOf(files []File) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range files {
			if !yield(files[i].Path) {
				return
			}
		}
	}
}
