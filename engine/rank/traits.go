package rank

import (
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
)

// traits are what files are like, whatever the task.
type traits struct {
	signals map[Signal]column
	// These are in Files too, but a pass over many files is much quicker with a list of its own.
	kinds                []kind.Kind
	lengths, nameLengths column // for BM25, as shares of the usual length
	named                int    // how many files define a name
}

var traitsOf = index.OncePerSnapshot(measureTraits)

func measureTraits(s *index.Snapshot) *traits {
	count := len(s.Files)
	t := &traits{kinds: make([]kind.Kind, count), lengths: make(column, count), nameLengths: make(column, count)}
	var meanTerms, meanNames float32
	sizes, empty, headers, edited := make(column, count), make(column, count), make(column, count), make(column, count)
	for id := range s.Files {
		file := &s.Files[id]
		sizes[id] = log1p(file.Terms) / 10
		empty[id] = flag(file.NameTerms == 0 && file.Kind == kind.Source)
		headers[id] = flag(lang.IsHeader(file.Path))
		edited[id] = flag(file.Uncommitted)
		t.kinds[id] = file.Kind
		meanTerms += float32(file.Terms) / float32(count)
		meanNames += float32(file.NameTerms)
		t.named += int(flag(file.NameTerms > 0))
	}
	meanNames = ratio(meanNames, float32(t.named))
	for id := range s.Files {
		t.lengths[id], t.nameLengths[id] = ratio(float32(s.Files[id].Terms), meanTerms), ratio(float32(s.Files[id].NameTerms), meanNames)
	}
	t.signals = map[Signal]column{size: sizes, noDefinitions: empty, header: headers, uncommitted: edited}
	return t
}

var folderCrowds = index.OncePerSnapshot(func(s *index.Snapshot) column {
	g := groupsOf(s)
	c := make(column, len(s.Files))
	for _, files := range g.folders.members {
		c.fill(files, log1p(len(files))/4)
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
