package xref

import (
	"path"
	"slices"
	"strings"

	"ctxpan/index"
	"ctxpan/index/refs"
)

// imported returns the files that one of u's imports leads to.
func (r *Resolver) imported(u *unit, written string) []index.ID {
	if u.imports == nil {
		u.imports = map[string][]index.ID{}
		imports := r.Outline(u.id).Imports
		for i, files := range r.ImportTargets(u.id) {
			if len(files) > 0 && i < len(imports) {
				u.imports[refs.Dotted(strings.TrimSuffix(imports[i], ".*"))] = files
			}
		}
	}
	return u.imports[written]
}

// moduleAt returns the module that u calls by a path. In a language of packages, the path itself is enough.
func (r *Resolver) moduleAt(u *unit, written string) value {
	v := value{sort: module, path: written, from: u}
	if !u.Has(refs.Packages) {
		v.files = r.imported(u, written)
	}
	return v
}

// memberOfModule finds a name in a module, or else takes it for a longer path.
func (r *Resolver) memberOfModule(m value, w wanted) []value {
	longer := value{sort: module, path: join(m.path, w.name), from: m.from, isInstance: m.isInstance, isUndeclared: m.isUndeclared, receiver: &m}
	switch {
	case m.isInstance && m.receiver != nil && m.receiver.isInstance: // a field of a library's object can hold anything
		return anything
	case m.isUndeclared && !m.isInstance && m.receiver == nil && m.from.hasLocal(m.path): // a closure may use a variable that is declared after it
		return anything
	case m.from != nil && slices.Contains(m.from.Records, m.path):
		return r.element(m.from, m, false)
	case m.from == nil || m.isInstance:
		return []value{longer}
	}
	if found := r.inFiles(m.files, w); found != nil {
		return found
	}
	if m.from.Has(refs.Packages) {
		if found := r.inPackage(m.from, m.path, w); found != nil {
			return found
		}
		return []value{longer}
	}
	if found := r.inOpenNamespace(m.from, lastName(m.path), w); found != nil {
		return found
	}
	if files := r.imported(m.from, longer.path); files != nil && !m.from.Has(refs.Folders) {
		return r.importedMember(files, longer, w)
	}
	longer.files = r.submodule(m.files, w.name)
	if longer.files != nil {
		return []value{longer}
	}
	switch {
	case m.files != nil && w.name == refs.DefaultExport: // a module without one is its own default
		return []value{m}
	case m.files != nil:
		return r.members(r.defaultExport(m), w, false)
	case m.path != "" && strings.ContainsAny(m.path[:1], ".~$#") || strings.HasPrefix(m.path, "@/"): // it is the project's, but was not found
		return anything
	}
	return []value{longer}
}

func join(module, name string) string {
	if module == "" || strings.HasSuffix(module, ".") {
		return module + name
	}
	return module + "." + name
}

// importedMember reads an import of "module.member", which leads to the member's own file if it has one, or else to the module's.
func (r *Resolver) importedMember(files []index.ID, member value, w wanted) []value {
	file := r.unit(files[0])
	if Stem(file.path) != w.name {
		if found := r.inFiles(files, w); found != nil {
			return found
		}
		return anything
	}
	isRepeated := lastName(strings.TrimSuffix(member.path, "."+w.name)) == w.name // from copy import copy
	around := r.parentFiles(file)
	if isRepeated && (around == nil || Stem(r.Files[around[0]].Path) != w.name) {
		around = files
	}
	if found := r.inFiles(around, w); found != nil {
		return found
	}
	member.files = files
	return []value{member}
}

// inFiles finds a name at the top of a module's files.
func (r *Resolver) inFiles(files []index.ID, w wanted) (found []value) {
	for _, id := range files {
		if len(files) == 1 || !r.unit(files[0]).Has(refs.Folders) || r.DefinesIn(id, w.name) {
			found = append(found, r.inNamespace(symbol{unit: r.unit(id)}, w)...)
		}
	}
	return found
}

// folderOf returns the folder in which a module keeps its submodules.
func folderOf(u *unit) string {
	stem := strings.TrimSuffix(u.path, path.Ext(u.path))
	if slices.Contains(u.FolderFiles, path.Base(stem)) {
		return path.Dir(stem)
	}
	return stem
}

func (r *Resolver) submodule(files []index.ID, name string) []index.ID {
	if len(files) == 0 {
		return nil
	}
	u := r.unit(files[0])
	return r.moduleFile(u, path.Join(folderOf(u), name))
}

// moduleFile returns the file of the module at a path without an extension.
func (r *Resolver) moduleFile(like *unit, stem string) []index.ID {
	for _, pattern := range like.Submodules {
		if id, found := r.Find(path.Clean(strings.Replace(pattern, "%", stem, 1))); found {
			return []index.ID{id}
		}
	}
	return nil
}

func (r *Resolver) parentFiles(u *unit) []index.ID { return r.moduleFile(u, path.Dir(folderOf(u))) }

// parentModule returns the module around the one that in is in.
func (r *Resolver) parentModule(in symbol) []value {
	for in.kind() != refs.Namespace {
		in = in.parent()
	}
	u, files := in.unit, []index.ID{in.unit.id}
	switch {
	case in.id == 0:
		files = r.parentFiles(u)
	case in.parent().id != 0:
		return []value{{sort: declared, symbol: in.parent()}}
	}
	return []value{{sort: module, path: u.Parent[0], from: u, files: files}}
}

// rootModule returns the nearest root module at or above a file.
func (r *Resolver) rootModule(u *unit) []value {
	for dir := path.Dir(u.path); ; dir = path.Dir(dir) {
		for _, name := range u.Root[1:] {
			if id, found := r.Find(path.Join(dir, name)); found {
				return []value{{sort: module, path: u.Root[0], from: u, files: []index.ID{id}}}
			}
		}
		if dir == "." {
			return anything
		}
	}
}
