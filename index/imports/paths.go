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

// Dotted resolves a qualified name against the endings of the project's paths.
func Dotted(from Importer, written string) []int32 { return Longest(Slashed(written), from.Ending) }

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

// Importer is a file and the project around it. Its look-ups find only units that share the file's Rules.
type Importer struct {
	*project
	*File
}

// Dir returns the importer's folder.
func (from Importer) Dir() string { return path.Dir(from.Path) }

// Has reports whether the project has a file of any language at that path.
func (from Importer) Has(name string) bool {
	_, found := slices.BinarySearchFunc(from.Files, name, func(f File, name string) int { return strings.Compare(f.Path, name) })
	return found
}

// Module returns the folder of the module that a manifest declares.
func (from Importer) Module(name string) (dir string, found bool) {
	dir, found = from.modules[name]
	return dir, found
}

// Exactly returns the files of the unit at name.
func (from Importer) Exactly(name string) []int32 {
	var found []int32
	for _, u := range from.units[unitKey{from.Rules, path.Base(name)}] {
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
	best, bestShared := int32(-1), -1
	for _, u := range from.units[unitKey{from.Rules, path.Base(name)}] {
		above, ok := strings.CutSuffix(u.name, name)
		if !ok || above != "" && !strings.HasSuffix(above, "/") || !isRoot(above) {
			continue
		}
		if shared := sharedPrefix(from.Path, u.name); shared > bestShared {
			best, bestShared = u.file, shared
		}
	}
	if best < 0 {
		return nil
	}
	return []int32{best}
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
