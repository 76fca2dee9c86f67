//! From the bytes of a DLL to its classes and methods.
//!
//! It uses only dotscope's raw tables. Its full model checks a type against its base, which for a real mod
//! is in an assembly that we lack.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::rc::Rc;

use dotscope::metadata::signatures::{
    SignatureParameter, TypeSignature, parse_field_signature, parse_local_var_signature,
    parse_method_signature, parse_type_spec_signature,
};
use dotscope::metadata::tables::{
    AssemblyRefRaw, FieldRaw, InterfaceImplRaw, MemberRefRaw, MetadataTable, MethodDefRaw,
    MethodSpecRaw, NestedClassRaw, RowReadable, StandAloneSigRaw, TableId, TypeDefRaw, TypeRefRaw,
    TypeSpecRaw,
};
use dotscope::metadata::token::Token;
use dotscope::{CilAssemblyView, File, TablesHeader, ValidationConfig};

use crate::code::{Assembly, Class, Field, Member, Method, Type};
use crate::instructions;

/// A longer name is cut, and a type is nested no deeper. Only damage makes either.
const LONGEST_NAME: usize = 180;
const DEEPEST_NESTING: usize = 16;
const VIRTUAL: u32 = 0x40;
/// The kind of a method's code, which is 0 for IL.
const CODE_KIND: u32 = 0x3;
const FIELD_SIGNATURE: u8 = 0x6;
const LOCALS_SIGNATURE: u8 = 0x7;
pub(crate) const FRAMELAB: &str = "Framelab";

/// Why a file cannot be read.
pub(crate) struct Refusal(pub(crate) String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(cause: E) -> Self {
        damaged(cause)
    }
}

pub(crate) fn damaged(cause: impl Display) -> Refusal {
    let cause = cause.to_string().replace(char::is_control, " ");
    Refusal(format!("it is no .NET assembly that can be read, as it is damaged: {cause:.200}"))
}

/// Whether the DLL `bytes` was built against our own assembly, and so can run here.
pub fn references_framelab(bytes: &[u8]) -> Result<bool, String> {
    let references = open(bytes).and_then(|view| Names::new(&view)?.references());
    references.map(|all| all.iter().any(|it| &**it == FRAMELAB)).map_err(|it| it.0)
}

fn open(bytes: &[u8]) -> Result<CilAssemblyView, Refusal> {
    let refuse = |cause: &str| Err(Refusal(format!("it is no .NET assembly: {cause}")));
    if !bytes.starts_with(b"MZ") {
        return refuse(match bytes {
            [] => "it is empty",
            [0x7f, b'E', b'L', b'F', ..] => "it is a native library, which holds machine code",
            [b'P', b'K', ..] => "it is a zip file; unpack it first",
            _ => "it does not start as a DLL does. If it is source code, build it first",
        });
    }
    let file = match File::from_mem(bytes.to_vec()) {
        Ok(file) => file,
        Err(cause) => return refuse(&format!("it is cut short, or damaged ({cause})")),
    };
    let ends = file
        .sections()
        .iter()
        .map(|it| it.pointer_to_raw_data as usize + it.size_of_raw_data as usize);
    if let Some(whole) = ends.max().filter(|&it| it > bytes.len()) {
        return refuse(&format!("it is cut short, at {} of its {whole} bytes", bytes.len()));
    } else if !file.is_clr() {
        return refuse("it is a native DLL, which holds machine code; name the mod's own DLL");
    }
    Ok(CilAssemblyView::from_dotscope_file_with_validation(file, ValidationConfig::disabled())?)
}

pub(crate) fn read(bytes: &[u8]) -> Result<Assembly, Refusal> {
    let view = open(bytes)?;
    let mut names = Names::new(&view)?;
    let (types, methods) =
        (rows(names.tables.table::<TypeDefRaw>())?, rows(names.tables.table::<MethodDefRaw>())?);
    let references = names.references()?;
    names.find_structs()?;
    names.add_types(&types, &references)?;
    let uses_game = names.types.values().any(|it| it.is_games() || it.is_loaders());
    names.add_members(&types, &methods)?;

    let mut interfaces = HashMap::<u32, Vec<Type>>::new();
    for row in rows(names.tables.table::<InterfaceImplRaw>())? {
        interfaces.entry(row.class).or_default().push(names.type_of(row.interface.token));
    }
    // Methods that share their code could otherwise make a small file very long to read.
    let mut unread = bytes.len();
    let mut method = |row: &MethodDefRaw| {
        let has_code = row.rva != 0 && row.impl_flags & CODE_KIND == 0;
        let start = has_code.then(|| view.file().rva_to_offset(row.rva as usize)).transpose()?;
        let body =
            start.map(|it| instructions::read(view.data().get(it..).unwrap_or_default(), &names));
        let (code, code_bytes) = body.transpose()?.unwrap_or_default();
        unread = unread.checked_sub(code_bytes).ok_or_else(|| damaged("its methods overlap"))?;
        let member = names.member(row.token)?;
        Ok(Method { member, is_virtual: row.flags & VIRTUAL != 0, code, code_bytes })
    };
    let classes = types.iter().zip(members_of_each(&types, &methods, |it| it.method_list)?).map(
        |(row, own)| {
            Ok(Class {
                own: names.type_of(row.token),
                base: names.types.get(&row.extends.token).cloned(),
                interfaces: interfaces.remove(&row.rid).unwrap_or_default(),
                methods: own.iter().map(&mut method).collect::<Result<_, Refusal>>()?,
            })
        },
    );
    Ok(Assembly { classes: classes.collect::<Result<_, Refusal>>()?, references, uses_game })
}

fn rows<T: RowReadable>(table: Option<&MetadataTable<T>>) -> Result<Vec<T>, Refusal> {
    let rows = table
        .into_iter()
        .flat_map(|it| (1..=it.row_count).filter_map(|row| it.get(row).transpose()));
    Ok(rows.collect::<Result<_, _>>()?)
}

/// A type's members reach from its `first` to that of the next type.
fn members_of_each<'a, T>(
    types: &[TypeDefRaw],
    all: &'a [T],
    first: fn(&TypeDefRaw) -> u32,
) -> Result<Vec<&'a [T]>, Refusal> {
    let starts = types.iter().map(|it| (first(it) as usize).saturating_sub(1));
    let ranges = starts.clone().zip(starts.skip(1).chain([all.len()]));
    let members: Option<_> = ranges.map(|(start, end)| all.get(start..end)).collect();
    members.ok_or_else(|| damaged("its members are out of order"))
}

/// What each token of one assembly stands for.
pub(crate) struct Names<'a> {
    view: &'a CilAssemblyView,
    tables: &'a TablesHeader<'a>,
    structs: HashSet<Token>,
    types: HashMap<Token, Type>,
    members: HashMap<Token, Rc<Member>>,
    fields: HashMap<Token, Field>,
}

impl<'a> Names<'a> {
    fn new(view: &'a CilAssemblyView) -> Result<Self, Refusal> {
        let tables = view.tables().ok_or_else(|| damaged("it lacks its tables"))?;
        let (structs, types, members, fields) = Default::default();
        Ok(Self { view, tables, structs, types, members, fields })
    }

    pub(crate) fn member(&self, token: Token) -> Result<Rc<Member>, Refusal> {
        self.members.get(&token).cloned().ok_or_else(|| damaged("a call names no method"))
    }

    pub(crate) fn field(&self, token: Token) -> Result<Field, Refusal> {
        self.fields.get(&token).cloned().ok_or_else(|| damaged("an instruction names no field"))
    }

    pub(crate) fn text(&self, token: Token) -> Result<Rc<str>, Refusal> {
        let texts = self.view.userstrings().ok_or_else(|| damaged("it lacks its texts"))?;
        Ok(shortened(&texts.get(token.row() as usize)?.to_string_lossy()))
    }

    pub(crate) fn type_of(&self, token: Token) -> Type {
        self.types.get(&token).cloned().unwrap_or_default()
    }

    fn name(&self, index: u32) -> Result<Rc<str>, Refusal> {
        let names = self.view.strings().ok_or_else(|| damaged("it lacks its names"))?;
        Ok(shortened(names.get(index as usize)?))
    }

    fn signature(&self, index: u32) -> Result<&'a [u8], Refusal> {
        Ok(self
            .view
            .blobs()
            .ok_or_else(|| damaged("it lacks its signatures"))?
            .get(index as usize)?)
    }

    fn references(&self) -> Result<Vec<Rc<str>>, Refusal> {
        rows(self.tables.table::<AssemblyRefRaw>())?.iter().map(|it| self.name(it.name)).collect()
    }

    /// Making a struct makes no garbage, and only signatures tell which foreign types are structs.
    fn find_structs(&mut self) -> Result<(), Refusal> {
        let mut all: HashSet<u32> =
            rows(self.tables.table::<MemberRefRaw>())?.iter().map(|it| it.signature).collect();
        all.extend(rows(self.tables.table::<MethodDefRaw>())?.iter().map(|it| it.signature));
        all.extend(rows(self.tables.table::<FieldRaw>())?.iter().map(|it| it.signature));
        all.extend(rows(self.tables.table::<StandAloneSigRaw>())?.iter().map(|it| it.signature));
        let mut types = Vec::new();
        // One that cannot be parsed only leaves a struct unknown.
        for bytes in all.into_iter().filter_map(|it| self.signature(it).ok()) {
            match bytes.first() {
                Some(&FIELD_SIGNATURE) => {
                    types.extend(parse_field_signature(bytes).map(|it| it.base))
                }
                Some(&LOCALS_SIGNATURE) => {
                    let locals =
                        parse_local_var_signature(bytes).into_iter().flat_map(|it| it.locals);
                    types.extend(locals.map(|it| it.base));
                }
                _ => {
                    let method = parse_method_signature(bytes).into_iter();
                    types.extend(
                        method
                            .flat_map(|it| it.params.into_iter().chain([it.return_type]))
                            .map(|it| it.base),
                    );
                }
            }
        }
        for row in rows(self.tables.table::<TypeSpecRaw>())? {
            types.extend(
                parse_type_spec_signature(self.signature(row.signature)?).map(|it| it.base),
            );
        }
        let mut types = Vec::from_iter(&types);
        while let Some(next) = types.pop() {
            match next {
                TypeSignature::ValueType(token) => _ = self.structs.insert(*token),
                TypeSignature::GenericInst(base, arguments) => {
                    types.extend(arguments.iter().chain([&**base]))
                }
                TypeSignature::ByRef(inner) => types.push(inner),
                TypeSignature::SzArray(array) => types.push(&array.base),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_types(&mut self, own: &[TypeDefRaw], references: &[Rc<str>]) -> Result<(), Refusal> {
        let outer: HashMap<u32, u32> = rows(self.tables.table::<NestedClassRaw>())?
            .iter()
            .map(|it| (it.nested_class, it.enclosing_class))
            .collect();
        // Each type's namespace and name, and the type or the assembly that it is in.
        let mut parts = HashMap::new();
        for row in own {
            let inside = outer
                .get(&row.rid)
                .map(|it| Token::new(row.token.value() - row.rid + (it & 0xff_ffff)));
            parts.insert(
                row.token,
                (self.name(row.type_namespace)?, self.name(row.type_name)?, inside),
            );
        }
        for row in rows(self.tables.table::<TypeRefRaw>())? {
            let inside = Some(row.resolution_scope.token);
            parts.insert(
                row.token,
                (self.name(row.type_namespace)?, self.name(row.type_name)?, inside),
            );
        }
        for &token in parts.keys() {
            let chain = std::iter::successors(parts.get(&token), |(.., inside)| {
                parts.get(inside.as_ref()?)
            });
            let chain = Vec::from_iter(chain.take(DEEPEST_NESTING));
            let Some((namespace, _, scope)) = chain.last() else { continue };
            let name = Vec::from_iter(chain.iter().rev().map(|(_, name, _)| &**name)).join("+");
            let name = if namespace.is_empty() { name } else { format!("{namespace}.{name}") };
            let assembly = scope.filter(|it| it.table() == TableId::AssemblyRef as u8);
            let assembly =
                assembly.and_then(|it| references.get((it.row() as usize).checked_sub(1)?));
            let (assembly, is_struct) =
                (assembly.cloned().unwrap_or_default(), self.structs.contains(&token));
            self.types.insert(token, Type { name: name.into(), assembly, is_struct });
        }
        for row in rows(self.tables.table::<TypeSpecRaw>())? {
            let signature = parse_type_spec_signature(self.signature(row.signature)?);
            self.types.insert(
                row.token,
                signature.map(|it| self.described(&it.base)).unwrap_or_default(),
            );
        }
        Ok(())
    }

    fn described(&self, signature: &TypeSignature) -> Type {
        let plain =
            |name: &str, is_struct| Type { name: name.into(), is_struct, ..Type::default() };
        match signature {
            TypeSignature::Class(token) | TypeSignature::ValueType(token) => self.type_of(*token),
            TypeSignature::GenericInst(base, _) => self.described(base),
            TypeSignature::GenericParamType(_) | TypeSignature::GenericParamMethod(_) => {
                plain(instructions::TYPE_PARAMETER, false)
            }
            TypeSignature::SzArray(_) | TypeSignature::Array(_) => plain("System.Array", false),
            TypeSignature::ByRef(_) => plain("&", true),
            TypeSignature::Ptr(_) | TypeSignature::FnPtr(_) => plain("*", true),
            other => plain(&format!("{other:?}"), false),
        }
    }

    fn add_members(
        &mut self,
        types: &[TypeDefRaw],
        methods: &[MethodDefRaw],
    ) -> Result<(), Refusal> {
        let fields = rows(self.tables.table::<FieldRaw>())?;
        for (class, own) in types.iter().zip(members_of_each(types, &fields, |it| it.field_list)?) {
            for row in own {
                self.fields
                    .insert(row.token, (self.type_of(class.token).name, self.name(row.name)?));
            }
        }
        for (class, own) in types.iter().zip(members_of_each(types, methods, |it| it.method_list)?)
        {
            own.iter()
                .try_for_each(|it| self.add_method(it.token, class.token, it.name, it.signature))?;
        }
        for row in rows(self.tables.table::<MemberRefRaw>())? {
            if self.signature(row.signature)?.first() == Some(&FIELD_SIGNATURE) {
                self.fields
                    .insert(row.token, (self.type_of(row.class.token).name, self.name(row.name)?));
            } else {
                self.add_method(row.token, row.class.token, row.name, row.signature)?;
            }
        }
        for row in rows(self.tables.table::<MethodSpecRaw>())? {
            self.members.insert(row.token, self.member(row.method.token)?);
        }
        Ok(())
    }

    fn add_method(
        &mut self,
        token: Token,
        owner: Token,
        name: u32,
        signature: u32,
    ) -> Result<(), Refusal> {
        let signature = parse_method_signature(self.signature(signature)?)?;
        let parameter = |it: &SignatureParameter| {
            let name = self.described(&it.base).name;
            if it.by_ref { format!("{name}&").into() } else { name }
        };
        let result = Some(&signature.return_type.base).filter(|it| **it != TypeSignature::Void);
        let member = Member {
            owner: self.type_of(owner),
            name: self.name(name)?,
            has_this: signature.has_this,
            parameters: signature.params.iter().chain(&signature.varargs).map(parameter).collect(),
            result: result.map(|it| self.described(it)),
        };
        self.members.insert(token, Rc::new(member));
        Ok(())
    }
}

/// A name is printed, so it may hold nothing that steers a terminal.
fn shortened(name: &str) -> Rc<str> {
    let letters = name.chars().take(LONGEST_NAME).map(|it| if it.is_control() { '_' } else { it });
    String::from_iter(letters).into()
}
