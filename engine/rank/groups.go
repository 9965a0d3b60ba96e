package rank

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// groups sorts files by folder and by name.
type groups struct {
	folders, stems           nameTable // of files; a folder's name is its path, with a closing slash
	cores                    nameTable // of files, by their stems without what marks a test
	folderOf, stemOf, coreOf []int32
	folderNames              nameTable // of folders, by each part of their paths
}

var groupsOf = index.OncePerSnapshot(groupFiles)

func groupFiles(s *index.Snapshot) *groups {
	count := len(s.Files)
	g := &groups{folderOf: make([]int32, count), stemOf: make([]int32, count), coreOf: make([]int32, count)}
	for id := range index.ID(count) {
		file := &s.Files[id]
		dir, _ := path.Split(file.Path)
		stem := text.Fold(xref.Stem(file.Path))
		g.folderOf[id], g.stemOf[id], g.coreOf[id] = g.folders.add(dir, id), g.stems.add(stem, id), g.cores.add(coreOf(stem, file.Kind), id)
	}
	for folder, dir := range g.folders.names {
		for name := range strings.SplitSeq(strings.TrimSuffix(dir, "/"), "/") {
			g.folderNames.add(name, int32(folder))
		}
	}
	return g
}

func (g *groups) dirOf(id index.ID) string {
	return cmp.Or(strings.TrimSuffix(g.folders.names[g.folderOf[id]], "/"), ".")
}

func (g *groups) stem(id index.ID) string { return g.stems.names[g.stemOf[id]] }

func (g *groups) core(id index.ID) string { return g.cores.names[g.coreOf[id]] }

func coreOf(stem string, k kind.Kind) string {
	if k != kind.Test {
		return strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(stem, "-inl"), ".d"), "_")
	}
	for _, mark := range []string{"tests", "Tests", "test", "Test", "spec", "unit"} {
		stem = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(stem, mark), mark), "_-.")
	}
	return stem
}

// alike scores the files that share a seed's folder, and those that share its name.
func (g *groups) alike(seeds []seed) (folder, name column) {
	folder, name = make(column, len(g.coreOf)), make(column, len(g.coreOf))
	for _, seed := range seeds {
		for _, id := range g.folders.members[g.folderOf[seed.file]] {
			if id != seed.file {
				folder[id] += seed.weight
			}
		}
		namesakes := g.cores.members[g.coreOf[seed.file]]
		for _, id := range namesakes {
			if id != seed.file && g.core(id) != "" {
				name[id] += seed.weight / sqrt(len(namesakes)-1)
			}
		}
	}
	return folder, name
}

// distinct drops from a list of files those that came earlier in it.
func (g *groups) distinct(ids []index.ID) []index.ID {
	if len(ids) < 2 {
		return ids
	}
	isSeen := make([]bool, len(g.folderOf))
	return slices.DeleteFunc(ids, func(id index.ID) bool {
		wasSeen := isSeen[id]
		isSeen[id] = true
		return wasSeen
	})
}
