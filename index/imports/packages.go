package imports

import (
	"slices"
	"strings"
)

// export is a name that a file defines in a package.
type export struct {
	pkg  string
	file int32
}

func (p *project) addExports(id int32) {
	file := &p.Files[id]
	if file.Rules.Declare != nil {
		file.Rules.Declare(Importer{project: p, File: file})
	}
	for _, name := range file.Exports {
		key := nameKey{file.Rules, name}
		for _, pkg := range file.OwnPackages() {
			p.exports[key] = append(p.exports[key], export{pkg, id})
		}
	}
}

// OwnPackages returns the file's packages. A file that declares none is in the one without a name.
func (f *File) OwnPackages() []string {
	if len(f.Packages) == 0 {
		return []string{""}
	}
	return f.Packages
}

// Defining returns the files that define name in a package.
// Several modules of a repository may each have their own, and then the nearest is meant.
func (from Importer) Defining(pkg, name string) []int32 {
	var files []int32
	for _, e := range from.exports[nameKey{from.Rules, name}] {
		if e.pkg == pkg {
			files = append(files, e.file)
		}
	}
	return from.nearest(files)
}

// Qualified returns the files that define a full name, such as a.b.Type, or the type of a.b.Type.member.
func (from Importer) Qualified(name, separator string) []int32 {
	for {
		at := strings.LastIndex(name, separator)
		if at < 0 {
			return nil
		}
		if found := from.Defining(name[:at], name[at+len(separator):]); found != nil {
			return found
		}
		name = name[:at]
	}
}

// UsedIn returns the files of a package whose names the importer uses.
func (from Importer) UsedIn(pkg string) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(from.candidates[pkg])))
}

// findUnqualified looks for each name that the importer uses in the packages that it sees.
// For the rest, it returns where else they are defined, which an import of a whole package may bring in.
func (from Importer) findUnqualified() (seen []int32, candidates map[string][]int32) {
	imported := map[string]bool{} // an import of one name hides the others of that name
	for _, written := range from.Imports {
		if at := strings.LastIndexAny(written, `.\`); at >= 0 && !from.defines(written, written[at+1:]) {
			imported[written[at+1:]] = true
		}
	}
	visible, candidates := from.Rules.Sees(from), map[string][]int32{}
	for _, name := range from.Unqualified {
		exports := from.exports[nameKey{from.Rules, name}]
		if exports == nil || imported[name] {
			continue
		}
		at := slices.IndexFunc(visible, func(pkg string) bool { return from.defines(pkg, name) })
		if at >= 0 {
			seen = append(seen, from.Defining(visible[at], name)...)
			continue
		}
		byPackage := map[string][]int32{}
		for _, e := range exports {
			byPackage[e.pkg] = append(byPackage[e.pkg], e.file)
		}
		for pkg, files := range byPackage {
			candidates[pkg] = append(candidates[pkg], from.nearest(files)...)
		}
	}
	return seen, candidates
}

func (from Importer) defines(pkg, name string) bool {
	return slices.ContainsFunc(from.exports[nameKey{from.Rules, name}], func(e export) bool { return e.pkg == pkg })
}
