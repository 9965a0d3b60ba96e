package lang

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ctxpan/index/imports"
	"ctxpan/index/text"
)

// readPackageJSON makes aliases of the exports (./a), the imports (#a), and the dependencies on folders (a).
func readPackageJSON(content string) *imports.Manifest {
	pkg := gjson.Parse(content)
	manifest := imports.Manifest{Name: pkg.Get("name").Str, Members: stringsIn(pkg.Get("workspaces"))}
	if members := pkg.Get("workspaces.packages"); members.Exists() {
		manifest.Members = stringsIn(members)
	}
	manifest.Aliases = aliasesIn(pkg.Get("exports"))
	if len(manifest.Aliases) == 0 || !strings.HasPrefix(manifest.Aliases[0].Pattern, ".") { // one entry, perhaps with conditions
		manifest.Aliases = []imports.Alias{{Pattern: ".", Targets: stringsIn(pkg.Get("exports"))}}
	}
	manifest.Aliases = append(manifest.Aliases, imports.Alias{Pattern: ".", Targets: stringsIn(pkg.Get("[source,svelte,module,main,types,typings]"))})
	manifest.Aliases = append(manifest.Aliases, aliasesIn(pkg.Get("imports"))...)
	for _, alias := range manifest.Aliases {
		// The code says more than its declarations, which conditions list first.
		slices.SortStableFunc(alias.Targets, func(a, b string) int { return strings.Count(a, ".d.") - strings.Count(b, ".d.") })
	}
	for _, section := range []string{"dependencies", "devDependencies", "peerDependencies", "optionalDependencies"} {
		pkg.Get(section).ForEach(func(name, version gjson.Result) bool {
			manifest.Dependencies = append(manifest.Dependencies, name.Str)
			if protocol, folder, _ := strings.Cut(version.Str, ":"); protocol == "file" || protocol == "link" || protocol == "portal" {
				manifest.Aliases = append(manifest.Aliases, imports.Alias{Pattern: name.Str, Targets: []string{folder}})
			}
			return true
		})
	}
	return &manifest
}

var (
	pnpmPackages = text.Pattern(`(?m)^packages:.*(?:\n(?:[ \t#-].*)?)*`)
	pnpmPackage  = text.Pattern(`(?m)(?:^\s*-|[\[,])\s*["']?([^\s"'#,\]]+)`)
)

func readPnpmWorkspace(content string) *imports.Manifest {
	var manifest imports.Manifest
	for _, match := range pnpmPackage().FindAllStringSubmatch(pnpmPackages().FindString(content), -1) {
		manifest.Members = append(manifest.Members, match[1])
	}
	return &manifest
}

func readLerna(content string) *imports.Manifest {
	return &imports.Manifest{Members: stringsIn(gjson.Get(content, "packages"))}
}
