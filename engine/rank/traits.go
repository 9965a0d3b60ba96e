package rank

import (
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
)

// traits are what files are like, whatever the task.
type traits struct {
	columns map[Signal]column
	// What BM25 needs: the usual lengths of the two fields, and how many files define a name.
	meanTerms, meanNames, named float32
}

var traitsOf = index.OncePerSnapshot(measureTraits)

func measureTraits(s *index.Snapshot) (t traits) {
	count := len(s.Files)
	sizes, empty, headers, edited := make(column, count), make(column, count), make(column, count), make(column, count)
	for id := range s.Files {
		file := &s.Files[id]
		sizes[id] = log1p(file.Terms) / 10
		empty[id] = flag(file.NameTerms == 0 && file.Kind == kind.Source)
		headers[id] = flag(lang.IsHeader(file.Path))
		edited[id] = flag(file.Uncommitted)
		t.meanTerms += float32(file.Terms) / float32(count)
		t.meanNames += float32(file.NameTerms)
		t.named += flag(file.NameTerms > 0)
	}
	t.meanNames = ratio(t.meanNames, t.named)
	t.columns = map[Signal]column{size: sizes, noDefinitions: empty, header: headers, uncommitted: edited}
	return t
}

var folderCrowds = index.OncePerSnapshot(func(s *index.Snapshot) column {
	g := groupsOf(s)
	crowds := make([]float32, len(g.folders))
	for _, folder := range g.folderOf {
		crowds[folder]++
	}
	for folder, count := range crowds {
		crowds[folder] = log1p(count) / 4
	}
	c := make(column, len(s.Files))
	for id, folder := range g.folderOf {
		c[id] = crowds[folder]
	}
	return c
})

var importCounts = index.OncePerSnapshot(func(s *index.Snapshot) column {
	c := make(column, len(s.Files))
	for id, imported := range s.Graph() {
		if imported != nil {
			c[id] = log1p(len(imported)) / 4
		}
	}
	return c
})
