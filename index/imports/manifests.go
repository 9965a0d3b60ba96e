package imports

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// Manifest is what a file such as go.mod, package.json or tsconfig.json says of imports.
// Its paths start from its folder.
type Manifest struct {
	Name         string   // by which others import its folder
	Aliases      []Alias  // names for paths
	Base         string   // a folder in which names are looked up
	Extends      []string // the manifests whose settings it inherits
	Members      []string // the folders or manifests of the projects that belong to it
	Dependencies []string
}

// Alias maps a name to paths. A * in Pattern matches any text, which takes the place of a * in each of Targets.
type Alias struct {
	Pattern string
	Targets []string
}

// Config is a manifest in its place. The zero value stands for none, and says nothing.
type Config struct {
	Manifest
	Path, Dir string
}

// Exists reports whether there is a manifest.
func (c Config) Exists() bool { return c.Path != "" }

// Expand returns the targets of the aliases that match name: an exact one first, then by the longest text before the *.
func (m Manifest) Expand(name string) []string {
	type match struct {
		Alias
		middle string
		rank   int
	}
	var matches []match
	for _, alias := range m.Aliases {
		prefix, suffix, isPattern := strings.Cut(alias.Pattern, "*")
		rest, hasPrefix := strings.CutPrefix(name, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		switch {
		case alias.Pattern == name:
			matches = append(matches, match{alias, "", len(name) + 1})
		case isPattern && hasPrefix && hasSuffix:
			matches = append(matches, match{alias, middle, len(prefix)})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return b.rank - a.rank })
	var targets []string
	for _, m := range matches {
		for _, target := range m.Targets {
			targets = append(targets, strings.ReplaceAll(target, "*", m.middle))
		}
	}
	return targets
}

func (p *project) addManifest(id int32) {
	file := &p.Files[id]
	config := Config{*file.Manifest, file.Path, path.Dir(file.Path)}
	p.manifests[config.Dir] = append(p.manifests[config.Dir], config)
	if config.Name != "" {
		p.modules[config.Name] = append(p.modules[config.Name], config)
	}
}

// is reports whether the manifest has one of kinds as its name or its extension.
func (c Config) is(kinds []string) bool {
	return slices.Contains(kinds, path.Base(c.Path)) || slices.Contains(kinds, path.Ext(c.Path))
}

// Folders yields a folder and those above it, up to ".".
func Folders(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for current := dir; yield(current) && current != "." && current != "/"; {
			current = path.Dir(current)
		}
	}
}

// Above returns the manifests of some kinds in a folder and above it, the nearest first.
func (from Importer) Above(dir string, kinds ...string) []Config {
	var configs []Config
	for folder := range Folders(dir) {
		for _, config := range from.manifests[folder] {
			if config.is(kinds) {
				configs = append(configs, config)
			}
		}
	}
	return configs
}

// Nearest returns the first of the manifests above the importer.
func (from Importer) Nearest(kinds ...string) Config {
	if configs := from.Above(from.Dir(), kinds...); configs != nil {
		return configs[0]
	}
	return Config{}
}

// ConfigAt returns the manifest at a path.
func (from Importer) ConfigAt(name string) Config {
	for _, config := range from.manifests[path.Dir(name)] {
		if config.Path == name {
			return config
		}
	}
	return Config{}
}

// Module returns the manifest of a kind that declares name. Of several, it is the one nearest to the importer.
func (from Importer) Module(kind, name string) Config {
	var best Config
	for _, config := range from.modules[name] {
		isNearer := !best.Exists() || SharedFolders(from.Path, config.Path) > SharedFolders(from.Path, best.Path)
		if isNearer && config.is([]string{kind}) {
			best = config
		}
	}
	return best
}
