// Package refs records what one file declares, and how each name in it is reached.
//
// It knows nothing of other files. For "s.store.Get(id)" it notes that Get is a member of a member of a
// variable whose type is written "Server"; engine/xref works out what that means when somebody asks.
// Local variables are followed here, so that only symbols and expressions need to be stored.
package refs

// File is what is stored of one file.
type File struct {
	Package string   // with dots, in a language that has packages
	Names   []string // the first is empty
	Symbols []Symbol // the first is the file itself; a parent comes before its children
	Exprs   []Expr   // the first three are Nothing, Null and Builtin
}

// SymbolID is a position in File.Symbols.
type SymbolID int32

// ExprID is a position in File.Exprs.
type ExprID int32

// NameID is a position in File.Names.
type NameID int32

// Kind says what a symbol is.
type Kind uint8

// The kinds of symbol, and what each has as its Value.
const (
	Function      Kind = iota // what it returns
	Type                      // none; see Bases
	Interface                 // none; see Bases
	TypeAlias                 // the type that it stands for
	Variable                  // its value; also a field or a constant
	Assigned                  // its value; a field that is never declared, as in "self.x = 1"
	Import                    // what it is another name for
	Wildcard                  // the module or type whose names it brings in
	Extension                 // the type that it adds members to: an impl block, or the receiver of a method
	TypeParameter             // its bound
	Namespace                 // none
)

// Symbol is something that a file declares, other than a local variable. Lambdas and literals have no name.
type Symbol struct {
	Name       NameID
	Kind       Kind
	Arity      uint8 // how many parameters a function has
	IsPrivate  bool  // to its file
	IsAbstract bool  // a function without a body
	Parent     SymbolID
	Line, End  int32 // the line of its name, and its last
	Value      ExprID
	Bases      ExprID // a tuple of what a type extends or implements
	Parameters ExprID // a tuple of a function's parameters
	Outlined   int32  // its position among the outline's definitions, from 1; 0 if it is not there
}

// Op says how an expression is made of others.
type Op uint8

// The operations. Up to Label they have a name, and are references to it if they have a line.
const (
	Name      Op = iota // looked up from within the symbol With
	TypeName            // the same, where only a type can stand
	BaseName            // the same, among the bases of the type With, and so none of its members
	Local               // a local variable, whose value is Of
	Member              // Of.name
	Label               // a key or a keyword argument, which may name a member of Of
	Module              // the module or package whose path is the name
	Self                // this or self, within the symbol With
	Super               // its bases
	Declared            // the symbol With
	Call                // what calling Of gives
	Instance            // a value of the type Of
	Generic             // the type Of, with the tuple With as its arguments
	Signature           // a function that returns Of, and takes the tuple With
	Tuple               // Of, followed by the tuple With
	Either              // Of or With
	Element             // an element of the collection Of
	Key                 // a key of it
	Part                // part number With of the tuple Of
	Parameter           // parameter number With of the function Of
	Constant            // Nothing, Null or Builtin
)

// The expressions that every file has.
const (
	Nothing ExprID = iota // the syntax does not tell
	Null
	Builtin // a value or a collection that is part of the language
)

// Expr is one step of an expression. Its operands come before it.
type Expr struct {
	Op    Op
	Arity uint8 // for a name that is called, its number of arguments plus one
	Name  NameID
	Line  int32
	Of    ExprID
	With  int32 // an expression, a symbol or a number: see Op
}

// IsReference reports whether the expression is a name as it stands in the file.
func (e *Expr) IsReference() bool { return e.Line > 0 }

// Lookup returns the number of a name, or 0 if the file's code does not have it.
func (f *File) Lookup(name string) NameID {
	for id, other := range f.Names {
		if other == name {
			return NameID(id)
		}
	}
	return 0
}

// Items returns the parts of a tuple.
func (f *File) Items(tuple ExprID) (items []ExprID) {
	for ; f.Exprs[tuple].Op == Tuple; tuple = ExprID(f.Exprs[tuple].With) {
		items = append(items, f.Exprs[tuple].Of)
	}
	return items
}

// builder makes a File.
type builder struct {
	File
	numbers map[string]NameID
}

func newBuilder(size int) builder {
	constant := Expr{Op: Constant}
	return builder{
		File: File{
			Names:   []string{""},
			Symbols: []Symbol{{Kind: Namespace}},
			Exprs:   append(make([]Expr, 0, 3+size/16), constant, constant, constant),
		},
		numbers: make(map[string]NameID, size/128),
	}
}

func (b *builder) intern(name string) NameID {
	id, known := b.numbers[name]
	if !known && name != "" {
		id = NameID(len(b.Names))
		b.Names = append(b.Names, name)
		b.numbers[name] = id
	}
	return id
}

func (b *builder) add(e Expr) ExprID {
	b.Exprs = append(b.Exprs, e)
	return ExprID(len(b.Exprs) - 1)
}

// derive applies op to an expression. Applied to Nothing, it gives Nothing.
func (b *builder) derive(op Op, of ExprID, with int32) ExprID {
	if of == Nothing {
		return Nothing
	}
	return b.add(Expr{Op: op, Of: of, With: with})
}

func (b *builder) tuple(items ...ExprID) (tuple ExprID) {
	for i := len(items) - 1; i >= 0; i-- {
		if items[i] != Nothing || tuple != Nothing {
			tuple = b.add(Expr{Op: Tuple, Of: items[i], With: int32(tuple)})
		}
	}
	return tuple
}

func (b *builder) either(one, other ExprID) ExprID {
	switch {
	case one == Null || one == other:
		return other
	case other == Null:
		return one
	}
	return b.add(Expr{Op: Either, Of: one, With: int32(other)})
}

func (b *builder) declare(s Symbol) SymbolID {
	b.Symbols = append(b.Symbols, s)
	return SymbolID(len(b.Symbols) - 1)
}
