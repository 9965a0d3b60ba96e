package imports

import (
	"path"
	"slices"
	"strings"
)

// WholePath is the Unit of languages whose imports give a file's extension.
func WholePath(file string) string { return file }

// WithoutExtension is the Unit of languages whose imports leave the extension out.
func WithoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// FileOrFolder returns a Unit like WithoutExtension, by which a file with one of stems stands for its folder.
func FileOrFolder(stems ...string) func(file string) string {
	return func(file string) string {
		name := WithoutExtension(file)
		if slices.Contains(stems, path.Base(name)) {
			return path.Dir(name)
		}
		return name
	}
}

var separators = strings.NewReplacer("::", "/", ".", "/", `\`, "/")

// Slashed turns a qualified name, such as a.b or a::b, into a path.
func Slashed(name string) string { return separators.Replace(name) }

// Longest returns what find gives for the longest start of the path name.
// The last names of an import may be members of a module rather than modules.
func Longest(name string, find func(name string) []int32) []int32 {
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if found := find(name); found != nil {
			return found
		}
	}
	return nil
}

// unit is a file under the name that imports give it.
type unit struct {
	name string
	file int32
}

func (p *project) addUnit(id int32) {
	file := &p.Files[id]
	if file.Rules.Unit == nil {
		return
	}
	if name := file.Rules.Unit(file.Path); name != "" {
		key := nameKey{file.Rules, path.Base(name)}
		p.units[key] = append(p.units[key], unit{name, id})
	}
}

// Has reports whether the project has a file of any language at that path.
func (from Importer) Has(name string) bool {
	_, found := from.positions[name]
	return found
}

// First returns the first of the paths at which there is a file of any language.
func (from Importer) First(names ...string) []int32 {
	for _, name := range names {
		if file, found := from.positions[name]; found {
			return []int32{file}
		}
	}
	return nil
}

// Exactly returns the files of the unit at name. Like the look-ups below, it finds only files that share the importer's Rules.
func (from Importer) Exactly(name string) []int32 {
	var found []int32
	for _, u := range from.units[nameKey{from.Rules, path.Base(name)}] {
		if u.name == name {
			found = append(found, u.file)
		}
	}
	return found
}

// LongestBelow returns the unit below base that matches most of name, which may be base itself.
func (from Importer) LongestBelow(base, name string) []int32 {
	if found := Longest(name, func(name string) []int32 { return from.Exactly(path.Join(base, name)) }); found != nil {
		return found
	}
	return from.Exactly(base)
}

// NearOrAnywhere looks for name in the importer's folder, and then at the end of any path.
func (from Importer) NearOrAnywhere(name string) []int32 {
	if found := from.Exactly(path.Join(from.Dir(), name)); found != nil {
		return found
	}
	return from.Ending(name)
}

// Ending returns the unit nearest to the importer whose path ends in name.
func (from Importer) Ending(name string) []int32 {
	return from.EndingBelow(name, func(string) bool { return true })
}

// EndingBelow is Ending for the units whose path starts with a folder that isRoot accepts.
// That folder is empty or ends in a slash.
func (from Importer) EndingBelow(name string, isRoot func(dir string) bool) []int32 {
	var files []int32
	for _, u := range from.units[nameKey{from.Rules, path.Base(name)}] {
		above, ok := strings.CutSuffix(u.name, name)
		if ok && (above == "" || strings.HasSuffix(above, "/")) && isRoot(above) {
			files = append(files, u.file)
		}
	}
	files = from.nearest(files)
	return files[:min(len(files), 1)]
}
