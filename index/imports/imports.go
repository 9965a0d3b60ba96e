// Package imports links files to the files of the project that they import.
//
// It knows no language. Each one's Rules, in index/lang, turn an import into look-ups on an Importer:
// by path, by package and name, or through a manifest.
package imports

import (
	"path"
	"slices"
	"strings"
)

// Facts is all that the resolver needs of a file's content.
type Facts struct {
	Imports  []string
	Manifest *Manifest // nil, unless the file configures imports

	// In languages where files see each other's names through packages:
	Packages    []string // those that the file is part of
	Exports     []string // the names that it adds to them
	Unqualified []string // the names that it uses and does not define
}

// File is a file of the project.
type File struct {
	Path  string
	Rules *Rules // nil if its language has no imports
	Facts
}

// Rules say how a language's imports name files. Languages that can import each other's files share one value.
type Rules struct {
	// Resolve returns the files that an import means. It is the only one that is required.
	Resolve func(from Importer, written string) []int32
	// Unit returns the path by which imports know a file, or nothing if it cannot be imported.
	Unit func(file string) string
	// Sees returns the packages whose names a file may use without an import, the nearest first.
	Sees func(from Importer) []string
	// Declare sets Packages or Exports where a file's path decides them.
	Declare func(from Importer)
}

// Graph lists, for each file, the files that it imports or sees a name of, all by position.
type Graph [][]int32

// Reversed lists, for each file and in order, the files that import it.
func (g Graph) Reversed() Graph {
	counts, links := make([]int, len(g)), 0
	for _, imported := range g {
		links += len(imported)
		for _, file := range imported {
			counts[file]++
		}
	}
	reversed, room := make(Graph, len(g)), make([]int32, links)
	for file, count := range counts {
		reversed[file], room = room[:0:count], room[count:]
	}
	for importer, imported := range g {
		for _, file := range imported {
			reversed[file] = append(reversed[file], int32(importer))
		}
	}
	return reversed
}

// Resolve links files, which are in path order.
func Resolve(files []File) (Graph, Targets) {
	p := newProject(files)
	graph := make(Graph, len(files))
	var targets Targets
	for i := range files {
		from := Importer{project: p, File: &files[i]}
		var linked []int32
		if from.Rules != nil && from.Rules.Sees != nil {
			linked, from.candidates = from.findUnqualified()
		}
		var byImport [][]int32
		for _, written := range from.Imports {
			byImport = append(byImport, from.Rules.Resolve(from, written))
		}
		targets.add(byImport)
		linked = append(linked, slices.Concat(byImport...)...)
		slices.Sort(linked)
		graph[i] = slices.DeleteFunc(slices.Compact(linked), func(target int32) bool { return target == int32(i) })
	}
	return graph, targets
}

// Importer is a file and the project around it.
type Importer struct {
	*project
	*File
	candidates map[string][]int32 // by package, the files that define names that the file uses and does not see otherwise
}

// Dir returns the importer's folder.
func (from Importer) Dir() string { return path.Dir(from.Path) }

// Remember returns what compute gives, which is called once for each key in a project.
func (from Importer) Remember(key string, compute func() []string) []string {
	value, known := from.remembered[key]
	if !known {
		value = compute()
		from.remembered[key] = value
	}
	return value
}

type project struct {
	Files []File

	positions  map[string]int32
	units      map[nameKey][]unit // by the last part of their path
	exports    map[nameKey][]export
	manifests  map[string][]Config // by folder
	modules    map[string][]Config // by the name that they declare
	remembered map[string][]string
}

type nameKey struct {
	rules *Rules
	name  string
}

func newProject(files []File) *project {
	p := &project{
		Files: files, positions: make(map[string]int32, len(files)), units: map[nameKey][]unit{}, exports: map[nameKey][]export{},
		manifests: map[string][]Config{}, modules: map[string][]Config{}, remembered: map[string][]string{},
	}
	for i := range files {
		p.positions[files[i].Path] = int32(i)
	}
	for i := range files {
		file := &files[i]
		if file.Manifest != nil {
			p.addManifest(int32(i))
		}
		if file.Rules != nil {
			p.addUnit(int32(i))
			p.addExports(int32(i))
		}
	}
	return p
}

// nearest returns those of files that share the most folders with the importer.
func (from Importer) nearest(files []int32) []int32 {
	var best []int32
	most := -1
	for _, file := range files {
		switch shared := SharedFolders(from.Path, from.Files[file].Path); {
		case shared > most:
			best, most = []int32{file}, shared
		case shared == most:
			best = append(best, file)
		}
	}
	return best
}

// SharedFolders counts the leading folders that two paths have in common.
func SharedFolders(a, b string) int {
	length := 0
	for length < len(a) && length < len(b) && a[length] == b[length] {
		length++
	}
	return strings.Count(a[:length], "/")
}
