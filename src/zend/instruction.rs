//! The few instructions of PHP's VM that a simple comparison is made of.

/// Locals and temporaries are told apart by their place in the frame.
pub type Variable = u32;

#[derive(Clone, Copy)]
pub enum Operand {
    This,
    Variable(Variable),
    Int(i64),
}

#[derive(Clone, Copy)]
pub enum Operator {
    Subtract,
    Spaceship,
    Less,
    LessOrEqual,
    /// `==` or `===`, which agree on two numbers of one type.
    Equal,
    NotEqual,
}

/// Jumps name the index of an instruction.
#[derive(Clone, Copy)]
pub enum Instruction {
    /// Does nothing, if the argument and the result are of their declared types.
    Pass,
    /// Reads a declared property, if the object is of the code's class.
    Fetch {
        object: Operand,
        slot: usize,
        to: Variable,
    },
    Copy {
        from: Operand,
        to: Variable,
    },
    CastToInt {
        from: Operand,
        to: Variable,
    },
    Apply {
        operator: Operator,
        left: Operand,
        right: Operand,
        to: Variable,
    },
    Jump(usize),
    /// Jumps if the condition is as `when` says, and then copies it to `keep`.
    Branch {
        condition: Operand,
        when: bool,
        target: usize,
        keep: Option<Variable>,
    },
    Return(Operand),
}

/// The engine's numbers for them, which are the same from PHP 8.1 to 8.5.
pub(super) mod opcode {
    pub const NOP: u8 = 0;
    pub const SUB: u8 = 2;
    pub const IS_IDENTICAL: u8 = 16;
    pub const IS_NOT_IDENTICAL: u8 = 17;
    pub const IS_EQUAL: u8 = 18;
    pub const IS_NOT_EQUAL: u8 = 19;
    pub const IS_SMALLER: u8 = 20;
    pub const IS_SMALLER_OR_EQUAL: u8 = 21;
    pub const ASSIGN: u8 = 22;
    pub const QM_ASSIGN: u8 = 31;
    pub const JMP: u8 = 42;
    pub const JMPZ: u8 = 43;
    pub const JMPNZ: u8 = 44;
    pub const CAST: u8 = 51;
    pub const RETURN: u8 = 62;
    pub const RECV: u8 = 63;
    pub const FETCH_OBJ_R: u8 = 82;
    pub const VERIFY_RETURN_TYPE: u8 = 124;
    pub const JMP_SET: u8 = 152;
    pub const SPACESHIP: u8 = 170;
}

impl Operator {
    pub(super) fn of(opcode: u8) -> Option<Self> {
        Some(match opcode {
            opcode::SUB => Self::Subtract,
            opcode::SPACESHIP => Self::Spaceship,
            opcode::IS_SMALLER => Self::Less,
            opcode::IS_SMALLER_OR_EQUAL => Self::LessOrEqual,
            opcode::IS_EQUAL | opcode::IS_IDENTICAL => Self::Equal,
            opcode::IS_NOT_EQUAL | opcode::IS_NOT_IDENTICAL => Self::NotEqual,
            _ => return None,
        })
    }
}
