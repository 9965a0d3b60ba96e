package refs

// scope holds the local variables that can be seen from the node being visited.
type scope struct {
	position
	locals []local
	newest []int32 // by name: the position in locals, from 1, of the variable that it means
}

// position is what changes on entering a function, a type or a block.
type position struct {
	in      SymbolID
	isLocal bool // variables that are declared here are no symbols
	start   int  // the first of the locals that were declared here
	returns ExprID
}

type local struct {
	name     NameID
	value    ExprID
	hidden   int32  // what newest was before
	list     nodeID // the list of statements in which it was last set
	isTyped  bool   // so assignments do not change what it is
	isImport bool
}

// IsImport reports whether a Local is a name that a function imports, and so stands for what it imports.
func (e *Expr) IsImport() bool { return e.Op == Local && e.With != 0 }

func (l *local) importFlag() int32 { return int32(flag(l.isImport, 1)) }

func (s *scope) enter(in SymbolID, isLocal bool) (outer position) {
	outer = s.position
	s.in, s.isLocal, s.start = in, isLocal, len(s.locals)
	return outer
}

func (s *scope) leave(outer position) {
	for i := len(s.locals) - 1; i >= s.start; i-- {
		s.newest[s.locals[i].name] = s.locals[i].hidden
	}
	s.locals, s.position = s.locals[:s.start], outer
}

func (s *scope) local(name NameID) *local {
	if int(name) >= len(s.newest) || s.newest[name] == 0 {
		return nil
	}
	return &s.locals[s.newest[name]-1]
}

func (s *scope) push(l local) {
	for int(l.name) >= len(s.newest) {
		s.newest = append(s.newest, 0)
	}
	l.hidden = s.newest[l.name]
	s.locals = append(s.locals, l)
	s.newest[l.name] = int32(len(s.locals))
}

// block is a scope for local variables. Its part first is visited before the rest.
func (x *extractor) block(r *rule, n nodeID) ExprID {
	outer := x.enter(x.in, true)
	x.visitAll(r.top, n)
	x.visitRest(n)
	x.leave(outer)
	if r.of != nil { // a comprehension
		return x.list(r, n)
	}
	return Nothing
}
