package rank

import (
	"bytes"
	"slices"

	"ctxpan/index"
)

// haystack holds a name for each of some files, end to end, so that one pass finds a word in all of them.
type haystack struct {
	names []byte // each ended by a zero byte
	ends  []int
	files []index.ID
}

func (h *haystack) add(id index.ID, name string) {
	h.names = append(append(h.names, name...), 0)
	h.ends, h.files = append(h.ends, len(h.names)), append(h.files, id)
}

// holding returns the files whose name contains word, which is not empty.
func (h *haystack) holding(word string) (ids []index.ID) {
	for from, needle := 0, []byte(word); ; {
		skipped := bytes.Index(h.names[from:], needle)
		if skipped < 0 {
			return ids
		}
		at, _ := slices.BinarySearch(h.ends, from+skipped+1)
		ids, from = append(ids, h.files[at]), h.ends[at]
	}
}
