package lang

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

// ManifestReader reads a kind of file that configures a language's imports.
type ManifestReader struct {
	Kind string                                 // the file's name, or its extension
	Read func(content string) *imports.Manifest // nil if it says nothing
}

var manifestReaders = sync.OnceValue(func() map[string]ManifestReader {
	readers := map[string]ManifestReader{}
	for _, language := range All {
		for _, reader := range language.Manifests {
			readers[reader.Kind] = reader
		}
	}
	return readers
})

// IsManifestName reports whether a file's name, and not only its extension, decides how it is read.
func IsManifestName(base string) bool { return manifestReaders()[base].Read != nil }

// Links returns what links a file to others. It is kept for long, so it shares no memory with a source file.
func (l *Language) Links(name, content string, outline *syntax.Outline) imports.Facts {
	var facts imports.Facts
	if l.Imports != nil {
		facts.Imports = cloneAll(outline.Imports)
	}
	for _, kind := range []string{path.Base(name), strings.ToLower(path.Ext(name))} {
		if reader, known := manifestReaders()[kind]; known {
			facts.Manifest = reader.Read(content)
			break
		}
	}
	if l.Imports == nil || l.Imports.Sees == nil {
		return facts
	}
	exports, own := slices.Clone(outline.Exports), map[string]bool{}
	for _, def := range outline.Definitions {
		if def.IsSymbol() && def.Owner == "" {
			exports = append(exports, def.Name)
		}
		if def.Role == syntax.Type || def.Role == syntax.Function {
			own[def.Name] = true
		}
	}
	slices.Sort(exports)
	facts.Packages, facts.Exports = cloneAll(outline.Packages), cloneAll(slices.Compact(exports))
	facts.Unqualified = slices.DeleteFunc(cloneAll(outline.Unqualified), func(name string) bool { return own[name] })
	return facts
}

func cloneAll(names []string) []string {
	clones := slices.Clone(names)
	for i, name := range clones {
		clones[i] = strings.Clone(name)
	}
	return clones
}

// ownPackages is the Rules.Sees of languages in which a file sees only its own package.
func ownPackages(from imports.Importer) []string { return from.OwnPackages() }

// firstFound returns what find gives for the first of names for which it gives anything.
func firstFound(names []string, find func(name string) []int32) []int32 {
	for _, name := range names {
		if found := find(name); found != nil {
			return found
		}
	}
	return nil
}

// stringsIn lists the strings of a JSON value, at any depth and in order.
func stringsIn(value gjson.Result) []string {
	if value.Type == gjson.String {
		return []string{value.Str}
	}
	var all []string
	if value.Type == gjson.JSON {
		value.ForEach(func(_, inner gjson.Result) bool {
			all = append(all, stringsIn(inner)...)
			return true
		})
	}
	return all
}

// aliasesIn makes an alias of each entry of a JSON object.
func aliasesIn(object gjson.Result) []imports.Alias {
	var aliases []imports.Alias
	if object.IsObject() {
		object.ForEach(func(key, value gjson.Result) bool {
			aliases = append(aliases, imports.Alias{Pattern: key.Str, Targets: stringsIn(value)})
			return true
		})
	}
	return aliases
}
