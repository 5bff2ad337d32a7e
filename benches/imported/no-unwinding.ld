/* The program aborts on a panic, so nothing reads its unwind tables. */
SECTIONS { /DISCARD/ : { *(.eh_frame .eh_frame_hdr .gcc_except_table*) } } INSERT AFTER .text;
