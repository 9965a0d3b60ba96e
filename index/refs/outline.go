package refs

import "maps"

// Definition is what this package needs to know of a definition in a file's outline.
type Definition struct {
	Name, Owner string
	Kind        Kind // Function, Type or Variable; Namespace for one whose name code cannot refer to
	Line, End   int  // the line of its name, and its last
}

// OfOutline returns what the definitions alone tell of a file.
func OfOutline(definitions []Definition) *File {
	b := newBuilder(0)
	b.adopt(definitions)
	return &b.File
}

// DefaultExport names what a module gives when no name is asked for.
const DefaultExport = "default"

// AddComponent declares the file as a whole to be a type, and its default export.
func (f *File) AddComponent(name string, lastLine int) {
	b := builder{File: *f, numbers: map[string]NameID{name: f.Lookup(name), DefaultExport: f.Lookup(DefaultExport)}}
	maps.DeleteFunc(b.numbers, func(_ string, id NameID) bool { return id == 0 })
	export := b.intern(DefaultExport)
	for id := range b.Symbols {
		if s := &b.Symbols[id]; s.Name == export && s.Kind == Import {
			s.Name = 0
		}
	}
	component := b.declare(Symbol{Name: b.intern(name), Kind: Type, Line: 1, End: int32(lastLine)})
	b.declare(Symbol{Name: export, Kind: Import, Line: 1, End: 1, Value: b.add(Expr{Op: Declared, With: int32(component)})})
	*f = b.File
}

type place struct {
	name NameID
	line int32
}

// adopt ties each definition to its symbol, and makes symbols of those that the rules did not find, such as macros.
func (b *builder) adopt(definitions []Definition) {
	symbols := make(map[place]SymbolID, len(definitions))
	for id, s := range b.Symbols {
		if s.Name != 0 && s.Kind != Extension && s.Kind != Import {
			symbols[place{s.Name, s.Line}] = SymbolID(id)
		}
	}
	var around []SymbolID
	adopted := map[place]bool{}
	for i, def := range definitions {
		if def.Kind == Namespace {
			continue
		}
		for len(around) > 0 && int(b.Symbols[around[len(around)-1]].End) < def.End {
			around = around[:len(around)-1]
		}
		s := Symbol{Name: b.intern(def.Name), Kind: def.Kind, Line: int32(def.Line), End: int32(def.End)}
		id, known := symbols[place{s.Name, s.Line}]
		if !known {
			s.Parent = b.owner(def, around)
			id = b.declare(s)
			adopted[place{s.Name, s.Line}] = true
		}
		b.Symbols[id].Outlined = int32(i + 1)
		around = append(around, id)
	}
	for i := 0; i < len(b.Exprs) && len(adopted) > 0; i++ { // their names were taken for references
		if e := &b.Exprs[i]; e.Op < Member && adopted[place{e.Name, e.Line}] {
			delete(adopted, place{e.Name, e.Line})
			e.Line = 0
		}
	}
}

func (b *builder) owner(def Definition, around []SymbolID) SymbolID {
	if def.Owner == "" {
		return 0
	}
	name := b.intern(def.Owner)
	if len(around) > 0 && b.Symbols[around[len(around)-1]].Name == name {
		return around[len(around)-1]
	}
	extended := b.add(Expr{Op: TypeName, Name: name})
	return b.declare(Symbol{Name: name, Kind: Extension, Line: int32(def.Line), End: int32(def.End), Value: extended})
}
