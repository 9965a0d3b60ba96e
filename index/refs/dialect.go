package refs

import (
	"slices"
	"strings"
)

// Dialect is how a language finds what a name means. Its rules give each field on a line "set FIELD WORD...".
type Dialect struct {
	Traits []string // see the constants
	// Names for the receiver of a method, and for its bases, where they are no keywords.
	Self, Super []string
	// Files that hold the submodule "%" of a folder, and the names of the files that stand for their folder.
	Submodules, FolderFiles []string
	// The name for the root module, followed by the files that may hold it; and the name for the parent module.
	Root, Parent []string

	// What follows is of the standard library, whose source is not there to be read.
	Untyped    []string // types that say nothing, as "any"
	Wrappers   []string // generic types that stand for their first argument, as "Optional" and "Box"
	Identities []string // functions that give their first argument, or a value of that type, as "requireNonNull" and "cast"
	Records    []string // generic types whose every member is of their last argument, as TypeScript's "Record"
	Same       []string // methods that give their receiver or a collection like it, as "filter" and "unwrap"
	Elements   []string // methods that give an element of their receiver, as "pop"
	Visitors   []string // methods that pass each element to a function, as "forEach"
}

// The traits of a dialect.
const (
	ImplicitSelf = "implicit-self" // a method sees its type's members without naming a receiver
	ClassScope   = "class-scope"   // a type's body sees its members, though its methods do not
	OpenFields   = "open-fields"   // assigning to self.x declares the field
	Structural   = "structural"    // a type implements an interface by having its methods
	Folders      = "folders"       // the files of a folder see each other's names
	Packages     = "packages"      // a file declares its package, and imports name packages
	Global       = "global"        // every file sees the top-level names of all others
	Reopens      = "reopens"       // types of the same name are parts of one
	Extensions   = "extensions"    // a type's methods may be written outside it
	Markup       = "markup"        // the code is a script within a template, which sees its top-level names
	Prototypes   = "prototypes"    // a function or a variable may be declared in one file and defined in another
	Fixtures     = "fixtures"      // a test asks for what a function makes by naming a parameter after it
	Overloads    = "overloads"     // functions of one name differ in their parameters
)

// Has reports whether the dialect has a trait.
func (d *Dialect) Has(trait string) bool { return slices.Contains(d.Traits, trait) }

// ParseDialect reads the "set" lines of some rules. A language with no rules is taken to be like most that lack them.
func ParseDialect(source string) (d Dialect) {
	if source == "" {
		return Dialect{Traits: []string{ImplicitSelf, Global, Reopens}, Self: []string{"self", "this", "Self"}, Super: []string{"super"}}
	}
	fields := map[string]*[]string{
		"traits": &d.Traits, "self": &d.Self, "super": &d.Super, "submodules": &d.Submodules, "folderfiles": &d.FolderFiles,
		"root": &d.Root, "parent": &d.Parent,
		"untyped": &d.Untyped, "wrappers": &d.Wrappers, "records": &d.Records, "identities": &d.Identities, "same": &d.Same, "elements": &d.Elements, "visitors": &d.Visitors,
	}
	for line := range strings.Lines(source) {
		if setting, isSetting := strings.CutPrefix(line, "set "); isSetting {
			words := strings.Fields(setting)
			*fields[words[0]] = append(*fields[words[0]], words[1:]...)
		}
	}
	return d
}
