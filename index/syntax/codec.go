package syntax

import (
	"ctxpan/index/text"
	"ctxpan/index/wire"
)

// Append adds the stored form of an outline to data: all its names, and then its numbers.
func (o *Outline) Append(data []byte) []byte {
	w := wire.Writer{Data: data}
	w.Strings(o.Imports)
	w.Strings(o.Packages)
	names, lines := make([]string, 0, 2*len(o.Definitions)+len(o.Uses)), 0
	for _, def := range o.Definitions {
		names = append(names, def.Name, def.Owner)
	}
	for _, use := range o.Uses {
		names, lines = append(names, use.Name), lines+len(use.Lines)
	}
	w.Strings(names)
	w.Int(len(o.Definitions))
	w.Int(lines)
	for _, def := range o.Definitions {
		w.Byte(byte(def.Role))
		w.Bool(def.IsTest)
		w.Ints(int32(def.Lines.Start), int32(def.Lines.End), int32(def.Signature.Start), int32(def.Signature.End))
	}
	for _, use := range o.Uses {
		w.Int(len(use.Lines))
		w.Ints(use.Lines...)
	}
	return w.Data
}

// Decode reads what Append wrote. The caller has checked that it is intact.
func Decode(data []byte) *Outline {
	r := wire.Reader{Data: data}
	o, names := &Outline{Imports: r.Strings(), Packages: r.Strings()}, r.Strings()
	o.Definitions = make([]Definition, r.Int())
	o.Uses = make([]Use, len(names)-2*len(o.Definitions))
	lines := make([]int32, r.Int())
	readRange := func() text.Range { return text.Range{Start: int(r.Int()), End: int(r.Int())} }
	for i := range o.Definitions {
		o.Definitions[i] = Definition{Name: names[2*i], Owner: names[2*i+1], Role: Role(r.Byte()), IsTest: r.Bool(), Lines: readRange(), Signature: readRange()}
	}
	for i, name := range names[2*len(o.Definitions):] {
		count := r.Int()
		for at := range count {
			lines[at] = r.Int()
		}
		o.Uses[i], lines = Use{name, lines[:count:count]}, lines[count:]
	}
	return o
}
