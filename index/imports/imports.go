// Package imports links files to the files of the project that they import.
//
// It knows no language. Each one's Rules, in index/lang, turn an import into look-ups on an Importer.
package imports

import (
	"path"
	"slices"
)

// File is what the resolver needs to know of a file.
type File struct {
	Path    string
	Rules   *Rules // nil if its language has no imports
	Imports []string
	Module  string // the module that a manifest declares
}

// Rules say how a language's imports name files. Languages that can import each other's files share one value.
type Rules struct {
	// Unit returns the path by which imports know a file, or nothing if it cannot be imported.
	Unit func(file string) string
	// Resolve returns the files that an import means.
	Resolve func(from Importer, written string) []int32
}

// Graph lists, for each file, the files that it imports, all by position.
type Graph [][]int32

// Importers returns the files that import file.
func (g Graph) Importers(file int32) []int32 {
	var importers []int32
	for importer, imported := range g {
		if _, found := slices.BinarySearch(imported, file); found {
			importers = append(importers, int32(importer))
		}
	}
	return importers
}

// Resolve builds the graph of files, which are in path order.
func Resolve(files []File) Graph {
	graph, _ := Link(files)
	return graph
}

// Link is Resolve, and also says where each import leads.
func Link(files []File) (graph Graph, targets Targets) {
	p := newProject(files)
	graph = make(Graph, len(files))
	for i := range files {
		from := Importer{p, &files[i]}
		byImport := make([][]int32, len(from.Imports))
		for at, written := range from.Imports {
			byImport[at] = from.Rules.Resolve(from, written)
		}
		targets.add(byImport)
		all := slices.Concat(byImport...)
		slices.Sort(all)
		graph[i] = slices.DeleteFunc(slices.Compact(all), func(target int32) bool { return target == int32(i) })
	}
	return graph, targets
}

type project struct {
	Files   []File
	units   map[unitKey][]unit
	modules map[string]string // module → folder
}

type unitKey struct {
	rules    *Rules
	lastName string
}

// unit is a file under the name that imports give it.
type unit struct {
	name string
	file int32
}

func newProject(files []File) *project {
	p := &project{files, make(map[unitKey][]unit, len(files)), map[string]string{}}
	for i, file := range files {
		if file.Module != "" {
			p.modules[file.Module] = path.Dir(file.Path)
		}
		if file.Rules == nil {
			continue
		}
		if name := file.Rules.Unit(file.Path); name != "" {
			key := unitKey{file.Rules, path.Base(name)}
			p.units[key] = append(p.units[key], unit{name, int32(i)})
		}
	}
	return p
}
