package links

import (
	"cmp"
	"path"
	"strings"

	"ctxpan/index/text"
)

// railsScope is what the blocks around a line of a Rails routes file have set.
type railsScope struct {
	end                int // its last line
	path, module, name string
	controller         string
	isResource         bool
	collection, member railsPlace // of the resource around it
}

type railsPlace struct{ path, name string }

var (
	railsStatement = text.Pattern(`^\s*(\w+)[ (]*(?:"([^"]*)"|'([^']*)'|:(\w+))?(.*)`)
	railsAction    = text.Pattern(`["']([\w/]*)#(\w+)["']`)
)

func (r *routeReader) readRails() {
	scopes := []railsScope{{end: r.Count()}}
	for line := 1; line <= r.Count(); line++ {
		for scopes[len(scopes)-1].end < line {
			scopes = scopes[:len(scopes)-1]
		}
		match := railsStatement().FindStringSubmatch(r.Line(line))
		if match == nil {
			continue
		}
		keyword, subject, arguments := match[1], match[2]+match[3]+match[4], match[5]
		for next := line + 1; strings.HasSuffix(arguments, ",") && next <= r.Count(); next++ {
			arguments += r.Line(next)
		}
		inner := r.readRailsStatement(scopes[len(scopes)-1], line, keyword, subject, arguments)
		inner.end = min(r.block(line).End, inner.end)
		scopes = append(scopes, inner)
	}
}

// readRailsStatement adds the routes of a statement, and returns the scope of its block.
func (r *routeReader) readRailsStatement(scope railsScope, line int, keyword, subject, arguments string) railsScope {
	switch keyword {
	case "namespace":
		scope.path = joinPaths(scope.path, cmp.Or(option(arguments, "path"), subject))
		scope.module, scope.name = path.Join(scope.module, subject), scope.name+subject+"_"
	case "scope":
		scope.path = joinPaths(scope.path, cmp.Or(option(arguments, "path"), subject))
		scope.module = path.Join(scope.module, option(arguments, "module"))
		if name := option(arguments, "as"); name != "" {
			scope.name += name + "_"
		}
	case "controller":
		scope.controller = subject
	case "member":
		scope.path, scope.name, scope.isResource = scope.member.path, scope.member.name, true
	case "collection":
		scope.path, scope.name, scope.isResource = scope.collection.path, scope.collection.name, true
	case "resources", "resource":
		return r.addRailsResource(scope, line, keyword == "resource", subject, arguments)
	case "get", "post", "put", "patch", "delete", "match", "root":
		if on := option(arguments, "on"); on == "member" || on == "collection" {
			scope = r.readRailsStatement(scope, line, on, "", "")
		}
		r.addRailsRoute(scope, line, keyword, subject, arguments)
	}
	return scope
}

func (r *routeReader) addRailsRoute(scope railsScope, line int, keyword, subject, arguments string) {
	if keyword == "root" {
		subject, arguments = "", "'"+subject+"'"+arguments+", as: :root"
	}
	controller, name := scope.controller, path.Base(subject)
	if controller == "" {
		controller = strings.Trim(path.Dir(subject), "/.")
	}
	controller, name = cmp.Or(option(arguments, "controller"), controller), cmp.Or(option(arguments, "action"), name)
	if match := railsAction().FindStringSubmatch(arguments); match != nil {
		controller, name = cmp.Or(match[1], controller), match[2]
	}
	added := route{place: place{r.id, line}, method: methodOf(keyword), path: joinPaths(scope.path, subject)}
	if !strings.Contains(arguments, "redirect(") {
		added.handler = handler{file: path.Join(scope.module, controller) + "_controller.rb", name: name}
	}
	helper := option(arguments, "as")
	if helper == "" && !strings.ContainsAny(subject, ":*") {
		helper = strings.Join(wordList(subject), "_")
	}
	if helper != "" && scope.isResource {
		added.name = helper + "_" + scope.name
	} else if helper != "" {
		added.name = scope.name + helper
	}
	r.routes = append(r.routes, added)
}

func (r *routeReader) addRailsResource(scope railsScope, line int, isSingle bool, subject, arguments string) railsScope {
	name, member := cmp.Or(option(arguments, "as"), subject), ":id"
	scope.controller = subject
	if isSingle {
		member, scope.controller = "", plural(subject)
	}
	scope.controller = cmp.Or(option(arguments, "controller"), scope.controller)
	scope.module = path.Join(scope.module, option(arguments, "module"))
	scope.collection = railsPlace{joinPaths(scope.path, cmp.Or(option(arguments, "path"), subject)), scope.name + name}
	scope.member = railsPlace{joinPaths(scope.collection.path, member), scope.name + singular(name)}
	for _, a := range actions {
		if !a.isWanted(a.rails, arguments) || isSingle && a.rails == "index" {
			continue
		}
		added := a.of(route{place: place{r.id, line}, path: scope.collection.path, name: scope.collection.name}, member)
		if a.isOfMember || a.suffix != "" {
			added.name = strings.TrimPrefix(a.suffix+"_"+scope.member.name, "_")
		}
		added.handler = handler{file: path.Join(scope.module, scope.controller) + "_controller.rb", name: a.rails}
		r.routes = append(r.routes, added)
	}
	scope.path, scope.name, scope.isResource = scope.member.path, scope.member.name+"_", false
	return scope
}
