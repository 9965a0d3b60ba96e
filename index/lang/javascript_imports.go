package lang

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/index/imports"
	"ctxpan/index/text"
)

var scriptImports = &imports.Rules{Resolve: resolveScript}

// resolveScript follows an import as TypeScript and Node do, and then by the aliases that frameworks set up.
func resolveScript(from imports.Importer, written string) []int32 {
	name, _, _ := strings.Cut(written, "?") // a bundler's option, as in ./a.svg?raw
	if name == "." || name == ".." || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		return scriptAt(from, path.Join(from.Dir(), name))
	}
	for _, resolve := range []func(imports.Importer, string) []int32{byTSConfig, byImportsMap, byPackage, byConvention} {
		if found := resolve(from, name); found != nil {
			return found
		}
	}
	return nil
}

var (
	scriptExtensions = []string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".svelte", ".json"}
	// TypeScript imports a source by the name of what it compiles to.
	scriptSources = map[string][]string{".js": {".ts", ".tsx", ".js", ".jsx", ".d.ts"}, ".jsx": {".tsx", ".jsx"}, ".mjs": {".mts", ".mjs", ".d.mts"}, ".cjs": {".cts", ".cjs", ".d.cts"}}
)

// scriptAt finds the file that a path means, or the entry of the folder.
func scriptAt(from imports.Importer, name string) []int32 {
	if found := scriptFile(from, name); found != nil {
		return found
	}
	if pkg := from.ConfigAt(path.Join(name, "package.json")); pkg.Exists() {
		return inPackage(from, pkg, ".")
	}
	return nil
}

// scriptFile finds the file that a path means, with or without its extension, and the .d.ts that describes it.
func scriptFile(from imports.Importer, name string) []int32 {
	withAny := func(stem string, extensions []string) []int32 {
		found := firstFound(extensions, func(extension string) []int32 { return from.First(stem + extension) })
		if found != nil && strings.HasSuffix(from.Files[found[0]].Path, ".js") {
			found = append(found, from.First(stem+".d.ts")...)
		}
		return found
	}
	if found := withAny(imports.WithoutExtension(name), scriptSources[path.Ext(name)]); found != nil {
		return found
	}
	if found := from.First(name); found != nil {
		return found
	}
	return firstFound([]string{name, path.Join(name, "index")}, func(stem string) []int32 { return withAny(stem, scriptExtensions) })
}

// byImportsMap follows a #name through the importer's package.json.
func byImportsMap(from imports.Importer, name string) []int32 {
	if !strings.HasPrefix(name, "#") {
		return nil
	}
	pkg := from.Nearest("package.json")
	return firstFound(pkg.Expand(name), func(target string) []int32 { return builtOrSource(from, pkg.Dir, target) })
}

// byPackage follows an import into a package of the repository.
func byPackage(from imports.Importer, name string) []int32 {
	packageName, subpath := splitPackage(name)
	own := from.Nearest("package.json")
	if folder := own.Expand(packageName); folder != nil { // a dependency on a folder
		pkg := from.ConfigAt(path.Join(own.Dir, folder[0], "package.json"))
		pkg.Dir = path.Join(own.Dir, folder[0])
		return inPackage(from, pkg, subpath)
	}
	if pkg := from.Module("package.json", packageName); pkg.Exists() && isLinked(from, pkg) {
		return inPackage(from, pkg, subpath)
	}
	return nil
}

// splitPackage splits @scope/name/a into @scope/name and ./a. The package itself is ".".
func splitPackage(name string) (packageName, subpath string) {
	parts := strings.Split(name, "/")
	length := 1
	if strings.HasPrefix(name, "@") {
		length = min(2, len(parts))
	}
	return strings.Join(parts[:length], "/"), strings.Join(append([]string{"."}, parts[length:]...), "/")
}

// isLinked tells a package that its name really leads to from, say, a test's fixture that is called "react".
func isLinked(from imports.Importer, pkg imports.Config) bool {
	if pkg.Dir == "." || strings.HasPrefix(from.Path, pkg.Dir+"/") || strings.HasPrefix(pkg.Name, "@") {
		return true
	}
	for _, workspace := range from.Above(pkg.Dir, "package.json", "pnpm-workspace.yaml", "lerna.json") {
		isMember := false
		for _, member := range workspace.Members {
			glob, isExcluded := strings.CutPrefix(member, "!")
			if matches, _ := doublestar.Match(path.Join(workspace.Dir, glob), pkg.Dir); matches {
				isMember = !isExcluded
			}
		}
		if isMember {
			return true
		}
	}
	return false
}

// inPackage finds a subpath through the package's exports or, since those often name what a build makes, among its sources.
func inPackage(from imports.Importer, pkg imports.Config, subpath string) []int32 {
	targets := append(pkg.Expand(subpath), subpath, path.Join("src", subpath))
	return firstFound(targets, func(target string) []int32 { return builtOrSource(from, pkg.Dir, target) })
}

var buildOutput = text.Pattern(`^(?:\./)?(?:dist|build|out|lib|es|esm|cjs|types)/(?:(?:es|esm|cjs|types|src)/)?(.*?)(?:\.d)?(?:\.[cm]?[jt]s)?$`)

// builtOrSource finds a package's file. For one such as dist/esm/a.js, its source src/a.ts comes first.
func builtOrSource(from imports.Importer, dir, target string) []int32 {
	targets := []string{target}
	if match := buildOutput().FindStringSubmatch(target); match != nil {
		targets = []string{path.Join("src", match[1]), target}
	}
	return firstFound(targets, func(name string) []int32 { return scriptFile(from, path.Join(dir, name)) })
}

var nodeModules = text.Set("assert dns fs path readline stream timers util")

// byConvention follows the aliases that are set in code, such as vite.config.ts, or in a tsconfig.json that a framework generates.
func byConvention(from imports.Importer, name string) []int32 {
	pkg := from.Nearest("package.json")
	packageName, _ := splitPackage(name)
	first, rest, _ := strings.Cut(name, "/")
	roots := []string{"src", "app", "."}
	switch {
	case first == "$lib":
		roots = []string{"src/lib"}
	case first == "~~" || first == "@@":
		roots = []string{"."}
	case first == "@" || first == "~":
	case rest == "" || nodeModules[first] || isDependency(from, packageName):
		return nil
	default: // components/Button, or @components/Button
		rest = strings.TrimLeft(name, "@~#$")
	}
	return firstFound(roots, func(root string) []int32 { return scriptFile(from, path.Join(pkg.Dir, root, rest)) })
}

func isDependency(from imports.Importer, name string) bool {
	return slices.ContainsFunc(from.Above(from.Dir(), "package.json"), func(pkg imports.Config) bool { return slices.Contains(pkg.Dependencies, name) })
}
