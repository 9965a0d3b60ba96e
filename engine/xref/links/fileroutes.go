package links

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/text"
)

var pageExtensions = text.Set(".js .jsx .mjs .ts .tsx .vue .svelte .astro .mdx")

// fileRoutes returns the routes that files serve by where they are, as in Next.js, SvelteKit, Nuxt, Astro and Remix.
func (l *Linker) fileRoutes() (routes []route) {
	for at := range l.Files {
		file, id := &l.Files[at], index.ID(at)
		if !pageExtensions[path.Ext(file.Path)] || file.Kind == kind.Vendored || containsAny(file.Path, ".test.", ".spec.", ".d.ts") {
			continue
		}
		found, isRoute := routeOfFile(file.Path, l.hasFile)
		if !isRoute {
			continue
		}
		found.place, found.handler = place{id, 1}, handler{isFile: true}
		start := len(routes)
		for _, def := range l.Outline(id).Definitions {
			if !found.isPage && methods[def.Name] && def.Owner == "" {
				routes = append(routes, route{place: place{id, def.Signature.Start}, method: def.Name, path: found.path, handler: handler{isAround: true}})
			}
		}
		if len(routes) == start {
			routes = append(routes, found)
		}
	}
	return routes
}

func (l *Linker) hasFile(name string) bool {
	_, found := l.Find(name)
	return found
}

// routeOfFile reads a route from a file's path. A folder called "pages" or "routes" is common in any project,
// so it counts only beside the settings of a framework that gives it this meaning.
func routeOfFile(name string, exists func(string) bool) (r route, isRoute bool) {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	last := len(parts) - 1
	stem := parts[last]
	for at, folder := range parts[:last] {
		inside := slices.Clone(parts[at+1:])
		uses := func(frameworks ...string) bool { return isConfigured(parts[:at], frameworks, exists) }
		switch {
		case folder == "app" && (stem == "route" || stem == "page") && inside[0] != "routes":
			return route{path: pathOfFolders(inside[:len(inside)-1]), isPage: stem == "page"}, true
		case folder == "routes" && hasAnyPrefix(stem, "+page", "+server"):
			return route{path: pathOfFolders(inside[:len(inside)-1]), isPage: stem != "+server"}, true
		case folder == "pages" && stem[0] != '_' && uses("next", "nuxt", "astro", "gatsby-config"):
			isEndpoint := inside[0] == "api" || path.Ext(name) == ".ts" && uses("astro")
			return route{path: pathOfFolders(inside), isPage: !isEndpoint}, true
		case folder == "server" && (inside[0] == "api" || inside[0] == "routes") && uses("nuxt", "nitro"):
			r.method = methodOf(strings.TrimPrefix(path.Ext(stem), "."))
			inside[len(inside)-1] = strings.TrimSuffix(stem, "."+strings.ToLower(r.method))
			r.path = strings.TrimPrefix(pathOfFolders(inside), "/routes")
			return r, true
		case folder == "routes" && at > 0 && parts[at-1] == "app" && (exists(path.Join(parts[:at]...)+"/root.tsx") || uses("remix")):
			flat := strings.TrimSuffix(strings.Join(inside, "."), ".route")
			return route{path: pathOfFlatName(flat), isPage: strings.HasSuffix(name, "x")}, true
		case folder == "api" && stem[0] != '_' && exists(path.Join(path.Join(parts[:at]...), "vercel.json")):
			return route{path: pathOfFolders(parts[at:])}, true
		}
	}
	return r, false
}

// isConfigured looks for a framework's settings in a folder and, if that is "src" or "app", above it.
func isConfigured(folders, frameworks []string, exists func(string) bool) bool {
	for _, framework := range frameworks {
		if !strings.HasSuffix(framework, "config") {
			framework += ".config"
		}
		for _, extension := range []string{".js", ".ts", ".mjs", ".cjs", ".mts"} {
			if exists(path.Join(path.Join(folders...), framework+extension)) {
				return true
			}
		}
	}
	last := len(folders) - 1
	return last >= 0 && (folders[last] == "src" || folders[last] == "app") && isConfigured(folders[:last], frameworks, exists)
}

// pathOfFolders leaves out groups such as "(admin)", slots such as "@modal", and "index".
func pathOfFolders(folders []string) (written string) {
	for _, folder := range folders {
		isGroup := strings.HasPrefix(folder, "(") && strings.HasSuffix(folder, ")")
		isSlot := strings.HasPrefix(folder, "@") && !strings.Contains(folder, "[")
		if !isGroup && !isSlot && folder != "index" {
			written += "/" + folder
		}
	}
	return written
}

// pathOfFlatName reads Remix's names, such as "_auth.users.$id_.edit".
func pathOfFlatName(name string) (written string) {
	for part := range strings.SplitSeq(name, ".") {
		if part == "$" {
			written += "/*"
		} else if !strings.HasPrefix(part, "_") && part != "index" {
			written += "/" + strings.TrimRight(part, "_+")
		}
	}
	return written
}
