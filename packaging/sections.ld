/* Rust gives each function and constant a section of its own. Once the unused ones are gone, their
   headers and names are a quarter of the archive, so the rest are joined. */
SECTIONS {
    .text 0 : { *(.text .text.*) }
    .rodata 0 : { *(.rodata .rodata.*) }
    .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
    .data 0 : { *(.data .data.*) }
    .bss 0 : { *(.bss .bss.*) }
    /DISCARD/ : { *(.llvmbc .llvmcmd .comment) }
    /* Without these two, a panic would abort the caller's process. */
    .eh_frame 0 : { KEEP(*(.eh_frame)) }
    .gcc_except_table 0 : { *(.gcc_except_table .gcc_except_table.*) }
}
