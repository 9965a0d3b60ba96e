package index

import (
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// classify sets the kinds of m's files, which have their Content. A kind depends on the files around it,
// so all are set again when the tree was listed. Otherwise edited names the only ones that need it.
func (l loader) classify(m *manifest, wasListed bool, edited []string) {
	paths := make([]string, len(m.Files))
	for i := range m.Files {
		paths[i] = m.Files[i].Path
	}
	classifier := kind.NewClassifier(paths, func(name string) string {
		data, _ := l.source.read(name) // if it has just gone, the next listing finds that
		content, _, _ := text.Decode(data)
		return content
	})
	if wasListed {
		edited = paths
	}
	InParallel(len(edited), func(i int) {
		if at, found := findFile(m.Files, edited[i]); found {
			m.Files[at].Kind = classifier.Of(edited[i], m.Files[at].Generated)
		}
	})
}
