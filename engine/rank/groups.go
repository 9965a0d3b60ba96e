package rank

import (
	"cmp"
	"path"
	"strings"

	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

// groups sorts files by folder and by name.
type groups struct {
	folders  []string
	folderOf []int32
	stems    []string
	cores    []string // the stems without what marks a test
	allStems haystack
}

var groupsOf = index.OncePerSnapshot(groupFiles)

func groupFiles(s *index.Snapshot) groups {
	files := s.Files
	g := groups{folderOf: make([]int32, len(files)), stems: make([]string, len(files)), cores: make([]string, len(files))}
	known := map[string]int32{}
	for id := range files {
		dir, _ := path.Split(files[id].Path)
		folder, ok := known[dir]
		if !ok {
			folder = int32(len(g.folders))
			known[dir], g.folders = folder, append(g.folders, dir)
		}
		g.folderOf[id], g.stems[id] = folder, text.Fold(xref.Stem(files[id].Path))
		g.cores[id] = coreOf(g.stems[id], files[id].Kind)
		g.allStems.add(index.ID(id), g.stems[id])
	}
	return g
}

func (g *groups) dirOf(id index.ID) string {
	return cmp.Or(strings.TrimSuffix(g.folders[g.folderOf[id]], "/"), ".")
}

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
	folder, name = make(column, len(g.cores)), make(column, len(g.cores))
	for _, seed := range seeds {
		var twins []int
		for id, core := range g.cores {
			if index.ID(id) == seed.file {
				continue
			}
			if g.folderOf[id] == g.folderOf[seed.file] {
				folder[id] += seed.weight
			}
			if core == g.cores[seed.file] && core != "" {
				twins = append(twins, id)
			}
		}
		for _, id := range twins {
			name[id] += seed.weight / sqrt(len(twins))
		}
	}
	return folder, name
}
