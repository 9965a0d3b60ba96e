package lang

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index/imports"
)

// byTSConfig tries the paths and the baseUrl of the nearest tsconfig.json, then those of the projects that it refers to.
func byTSConfig(from imports.Importer, name string) []int32 {
	nearest := from.Nearest("tsconfig.json", "jsconfig.json")
	if !nearest.Exists() {
		return nil
	}
	configs := []imports.Config{nearest}
	for _, member := range nearest.Members {
		// One in another folder is another project, whose aliases are not the importer's.
		if config := tsConfigAt(from, path.Join(nearest.Dir, member)); config.Dir == nearest.Dir {
			configs = append(configs, config)
		}
	}
	for _, config := range configs {
		var withPaths, withBase imports.Config
		for _, inherited := range slices.Backward(lineage(from, config)) {
			if inherited.Aliases != nil {
				withPaths = inherited
			}
			if inherited.Base != "" {
				withBase = inherited
			}
		}
		base, targets := withPaths.Dir, withPaths.Expand(name)
		if withBase.Exists() {
			base, targets = path.Join(withBase.Dir, withBase.Base), append(targets, name)
		}
		for _, target := range targets {
			dir := base
			if rest, isOwn := strings.CutPrefix(target, "${configDir}"); isOwn {
				dir, target = config.Dir, rest
			}
			if found := scriptAt(from, path.Join(dir, target)); found != nil {
				return found
			}
		}
	}
	return nil
}

// lineage returns a config and those that it extends, in the order in which their settings count.
func lineage(from imports.Importer, config imports.Config) []imports.Config {
	configs := []imports.Config{config}
	for at := 0; at < len(configs); at++ {
		for _, written := range configs[at].Extends {
			name := path.Join(configs[at].Dir, written)
			if !strings.HasPrefix(written, ".") {
				packageName, subpath := splitPackage(written)
				pkg := from.Module("package.json", packageName)
				if !pkg.Exists() {
					continue
				}
				name = path.Join(pkg.Dir, append(pkg.Expand(subpath), subpath)[0])
			}
			parent := tsConfigAt(from, name)
			if !slices.ContainsFunc(configs, func(known imports.Config) bool { return known.Path == parent.Path }) {
				configs = slices.Insert(configs, at+1, parent)
			}
		}
	}
	return configs
}

func tsConfigAt(from imports.Importer, name string) imports.Config {
	for _, candidate := range []string{name, name + ".json", path.Join(name, "tsconfig.json")} {
		if config := from.ConfigAt(candidate); config.Exists() {
			return config
		}
	}
	return imports.Config{}
}

// readTSConfig is tried on every JSON file, since a tsconfig.json may extend one of any name.
func readTSConfig(content string) *imports.Manifest {
	const maxBytes = 64 << 10
	hasKey := func(key string) bool { return strings.Contains(content, key) }
	if len(content) > maxBytes || !slices.ContainsFunc([]string{`"compilerOptions"`, `"extends"`, `"references"`}, hasKey) {
		return nil
	}
	config := parseJSON(content)
	return &imports.Manifest{
		Aliases: aliasesIn(config.Get("compilerOptions.paths")),
		Base:    config.Get("compilerOptions.baseUrl").Str,
		Extends: stringsIn(config.Get("extends")),
		Members: stringsIn(config.Get("references.#.path")),
	}
}
