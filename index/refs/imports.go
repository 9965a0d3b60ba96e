package refs

import (
	"strings"
)

// Dotted spells the path of a module as it is stored: with dots, where a language has "::" or "\".
func Dotted(written string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(written, `\`), "::", "."), `\`, ".")
}

// packageOf declares name as the package of the file. A package within another goes on from it.
func (x *extractor) packageOf(r *rule, n nodeID) ExprID {
	name := x.one(r.name, n)
	if name == noNode {
		return Nothing
	}
	outer := x.Package
	x.Package = strings.TrimPrefix(x.inPackage+"."+Dotted(x.takeText(name)), ".")
	if outer != "" && !strings.HasPrefix(x.Package, outer+".") { // a file is known by its first
		x.Package = outer
	}
	defer func(around string) { x.inPackage = around }(x.inPackage)
	x.inPackage = x.Package
	if body := x.one(r.body, n); body != noNode {
		x.values[body] = Nothing
		x.visitRest(body)
	}
	return Nothing
}

// module is the module whose path is the text of module.
func (x *extractor) module(r *rule, n nodeID) ExprID {
	written := x.one(r.module, n)
	if written == noNode {
		return Nothing
	}
	return x.add(Expr{Op: Module, Name: x.intern(Dotted(x.takeText(written)))})
}

// importOf makes name, or as, another name for each value; without either, the value keeps its last name.
// A wildcard brings in all the names of value.
//
// The names within the node are members of module, or of of, or of the chain of names key.
// With no value, it is that which is imported, or its member.
func (x *extractor) importOf(r *rule, n nodeID) ExprID {
	defer func(outer ExprID) { x.prefix = outer }(x.prefix)
	name := x.one(r.name, n)
	if x.prefix == Nothing && x.Has(Packages) {
		x.prefix = x.add(Expr{Op: Module})
	}
	if module := max(x.module(r, n), x.part(r.of, n)); module != Nothing {
		x.prefix = module
	}
	for _, step := range x.all(r.key, n) {
		x.prefix = x.reach(Member, x.prefix, step)
	}
	values := x.visitAll(r.value, n)
	switch {
	case r.key != nil && values == nil:
		values = append(values, x.prefix)
	case r.member != "":
		values = append(values, x.add(Expr{Op: Member, Of: x.prefix, Name: x.intern(r.member)}))
	case r.value == nil && (r.name != nil || r.action == "wildcard"):
		values = append(values, x.prefix)
	}
	for _, value := range values {
		switch {
		case value == Nothing:
		case r.action == "wildcard":
			x.declare(Symbol{Kind: Wildcard, Parent: x.in, Line: x.nodes[n].line, End: x.nodes[n].line, Value: value})
		case name != noNode:
			x.addImport(x.take(name), name, value)
		case r.as != "":
			x.addImport(x.intern(r.as), n, value)
		case r.member == "":
			x.addImport(x.lastName(value), n, value)
		}
	}
	x.visitRest(n)
	return Nothing
}

// lastName returns the name by which something is known when an import gives it none.
func (x *extractor) lastName(value ExprID) NameID {
	e := x.Exprs[value]
	if e.Op > Module {
		return 0
	}
	parts := strings.Split(x.Names[e.Name], "/")
	last := parts[len(parts)-1]
	if isVersion := len(last) > 1 && last[0] == 'v' && strings.Trim(last[1:], "0123456789") == ""; isVersion && len(parts) > 1 && x.Has(Folders) {
		return 0 // whether "api/v1" is the package v1 or api, only the package can say
	}
	return x.intern(last[strings.LastIndexByte(last, '.')+1:])
}

func (x *extractor) addImport(name NameID, n nodeID, value ExprID) {
	line, e := x.nodes[n].line, x.Exprs[value]
	switch {
	case name == 0 || e.Op <= TypeName && e.Name == name && x.in == 0: // export { name }
	case x.isLocal:
		x.push(local{name: name, value: value, isImport: true})
		x.add(Expr{Op: Local, Name: name, Line: line, Of: value, With: 1})
	default:
		x.declare(Symbol{Name: name, Kind: Import, Parent: x.in, Line: max(line, e.Line), End: max(line, e.Line), Value: value})
	}
}

// isImported reports whether a value is a module, or a member that is taken straight from one.
func (x *extractor) isImported(value ExprID) bool {
	e := x.Exprs[value]
	return e.Op == Module || e.Op == Member && x.Exprs[e.Of].Op == Module
}
