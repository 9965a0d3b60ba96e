package refs

import (
	"ctxpan/index/wire"
)

// A file is stored as its package, names, symbols and expressions, all in varints.
// An expression starts with its Op and a bit for each field that is not zero. Its line is
// counted from the last one and its operand back from itself, so that most take four bytes.
const (
	hasArity = 1 << iota
	hasOf
	hasWith
	flagBits = iota
)

// Append adds the stored form of f to data.
func (f *File) Append(data []byte) []byte {
	w := wire.Writer{Data: data}
	w.String(f.Package)
	w.Strings(f.Names)
	w.Int(len(f.Symbols))
	for _, s := range f.Symbols {
		w.Ints(int32(s.Name), int32(s.Kind), int32(s.Arity), int32(s.Parent), s.Line, s.End, int32(s.Value), int32(s.Bases), int32(s.Parameters), s.Outlined)
		w.Bool(s.IsAbstract)
		w.Bool(s.IsPrivate)
	}
	w.Int(len(f.Exprs))
	line := int32(0)
	for id, e := range f.Exprs {
		w.Byte(byte(e.Op)<<flagBits | flag(e.Arity != 0, hasArity) | flag(e.Of != Nothing, hasOf) | flag(e.With != 0, hasWith))
		if e.Op <= Module {
			w.Int(int(e.Name))
			w.Signed(int(e.Line - line))
			line = e.Line
		}
		if e.Arity != 0 {
			w.Byte(e.Arity)
		}
		if e.Of != Nothing {
			w.Int(id - int(e.Of))
		}
		if e.With != 0 {
			w.Int(int(e.With))
		}
	}
	return w.Data
}

func flag(isSet bool, bit byte) byte {
	if isSet {
		return bit
	}
	return 0
}

// Decode reads what Append wrote. The caller has checked that it is intact.
func Decode(data []byte) *File {
	r := wire.Reader{Data: data}
	f := &File{Package: r.String(), Names: r.Strings()}
	f.Symbols = make([]Symbol, r.Int())
	for id := range f.Symbols {
		f.Symbols[id] = Symbol{
			Name: NameID(r.Int()), Kind: Kind(r.Int()), Arity: uint8(r.Int()), Parent: SymbolID(r.Int()), Line: r.Int(), End: r.Int(),
			Value: ExprID(r.Int()), Bases: ExprID(r.Int()), Parameters: ExprID(r.Int()), Outlined: r.Int(), IsAbstract: r.Bool(), IsPrivate: r.Bool(),
		}
	}
	f.Exprs = make([]Expr, r.Int())
	line := int32(0)
	for id := range f.Exprs {
		e, head := &f.Exprs[id], r.Byte()
		e.Op = Op(head >> flagBits)
		if e.Op <= Module {
			e.Name = NameID(r.Int())
			line += r.Signed()
			e.Line = line
		}
		if head&hasArity != 0 {
			e.Arity = r.Byte()
		}
		if head&hasOf != 0 {
			e.Of = ExprID(int32(id) - r.Int())
		}
		if head&hasWith != 0 {
			e.With = r.Int()
		}
	}
	return f
}
