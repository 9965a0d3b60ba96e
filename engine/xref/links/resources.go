package links

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/index/text"
)

// action is one of the routes that a resource stands for.
type action struct {
	method, suffix string
	isOfMember     bool
	rails, laravel string // the names of its handler; Phoenix's are those of Rails
	viewSet        string // and in Django REST framework
}

var actions = []action{
	{"GET", "", false, "index", "index", "list"},
	{"POST", "", false, "create", "store", "create"},
	{"GET", "new", false, "new", "create", ""},
	{"GET", "", true, "show", "show", "retrieve"},
	{"GET", "edit", true, "edit", "edit", ""},
	{"PUT", "", true, "update", "update", "update"},
	{"PATCH", "", true, "update", "update", "partial_update"},
	{"DELETE", "", true, "destroy", "destroy", "destroy"},
}

func (a action) of(resource route, member string) route {
	resource.method = a.method
	if a.isOfMember {
		resource.path = joinPaths(resource.path, member)
	}
	resource.path = joinPaths(resource.path, a.suffix)
	return resource
}

func (a action) isWanted(name, arguments string) bool {
	isListed := optionText(arguments, "only") == "" || slices.Contains(optionWords(arguments, "only"), name)
	return isListed && !slices.Contains(optionWords(arguments, "except"), name)
}

// addResource reads a resource of Laravel or Phoenix.
func (r *routeReader) addResource(c call, written string) {
	resource := r.newRoute(c, strings.ReplaceAll(written, ".", "/{id}/"))
	for _, a := range actions {
		name := strings.Replace(a.rails, "destroy", "delete", 1)
		if r.language == "php" {
			name, a.suffix = a.laravel, strings.Replace(a.suffix, "new", "create", 1)
		}
		if a.isWanted(name, c.rest) {
			added := a.of(resource, "{id}")
			added.name, added.handler = written+"."+name, handler{class: controllerIn(c.rest), name: name}
			r.routes = append(r.routes, added)
		}
	}
	r.blocks = append(r.blocks, block{text.Range{Start: c.line + 1, End: r.block(c.line).End}, joinPaths(resource.path, "{id}")})
}

// viewSetRoutes returns the routes of a view set of Django REST framework: the usual ones, and its methods marked @action.
func (l *Linker) viewSetRoutes(viewSet route) (routes []route) {
	argument, _, _ := strings.Cut(strings.TrimLeft(viewSet.handler.code, ", \n"), ",")
	class := lastWord(strings.TrimSpace(argument))
	add := func(a action, name string) {
		added := a.of(viewSet, "{pk}")
		added.name, added.handler = viewSet.name+"-"+name, handler{class: class, name: a.viewSet}
		routes = append(routes, added)
	}
	for _, a := range actions {
		if a.viewSet != "" && a.isOfMember {
			add(a, "detail")
		} else if a.viewSet != "" {
			add(a, "list")
		}
	}
	for _, p := range l.Definers(class) {
		for _, def := range l.Outline(p.File).Definitions {
			if def.Owner != class {
				continue
			}
			_, arguments, isAction := strings.Cut(l.source(p.File).Slice(text.Range{Start: def.Lines.Start, End: def.Signature.Start}), "@action(")
			if isAction {
				a := action{suffix: cmp.Or(option(arguments, "url_path"), def.Name), viewSet: def.Name}
				a.isOfMember = strings.HasPrefix(optionText(arguments, "detail"), "True")
				add(a, cmp.Or(option(arguments, "url_name"), strings.ReplaceAll(def.Name, "_", "-")))
			}
		}
	}
	return routes
}
