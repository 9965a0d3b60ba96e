package imports

import "ctxpan/index/wire"

// Targets lists, for each import of each file, the files that it leads to. A file's are decoded when they are asked for.
// An import of a whole package leads to those of its files whose names the importer uses.
type Targets struct {
	Starts []int32 // by file, in Data
	Data   []byte
}

// add appends the targets of the next file's imports.
func (t *Targets) add(byImport [][]int32) {
	w := wire.Writer{Data: t.Data}
	t.Starts = append(t.Starts, int32(len(w.Data)))
	w.Int(len(byImport))
	for _, files := range byImport {
		w.Int(len(files))
		w.Ints(files...)
	}
	t.Data = w.Data
}

// Of returns the targets of a file's imports, in the order of those.
func (t *Targets) Of(file int32) [][]int32 {
	if int(file) >= len(t.Starts) {
		return nil
	}
	r := wire.Reader{Data: t.Data[t.Starts[file]:]}
	byImport := make([][]int32, r.Int())
	for i := range byImport {
		for range r.Int() {
			byImport[i] = append(byImport[i], r.Int())
		}
	}
	return byImport
}
