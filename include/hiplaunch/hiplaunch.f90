! SPDX-License-Identifier: MIT
! libhiplaunch for Fortran 2008. Compile this file with the program, since a .mod file suits only one compiler:
!
!     gfortran $(pkg-config --variable=includedir hiplaunch)/hiplaunch/hiplaunch.f90 program.f90 \
!         $(pkg-config --libs hiplaunch)
!
! The names, and the order and names of the arguments, are those of <hiplaunch/hiplaunch.h>, whose reference applies.
! Text is Fortran's own, memory is a type(c_ptr), and a launch counts its arguments itself. Indices count from 0.
module hiplaunch
    use, intrinsic :: iso_c_binding, only: c_char, c_double, c_float, c_funptr, c_int, c_int8_t, c_int16_t, c_int32_t, &
                                           c_int64_t, c_null_char, c_null_ptr, c_ptr, c_size_t, c_associated, &
                                           c_f_pointer, c_loc
    implicit none

    ! Programs get these from iso_c_binding itself. gfortran 12 crashes on some calls of a c_loc that came from here.
    private :: c_associated, c_f_pointer, c_loc

    ! hiplaunch_status
    enum, bind(c)
        enumerator :: HIPLAUNCH_OK = 0, HIPLAUNCH_ERROR_INVALID_ARGUMENT, HIPLAUNCH_ERROR_INVALID_CONFIG
        enumerator :: HIPLAUNCH_ERROR_SIGNATURE, HIPLAUNCH_ERROR_NO_DEVICE, HIPLAUNCH_ERROR_NO_CODE
        enumerator :: HIPLAUNCH_ERROR_NOT_FOUND, HIPLAUNCH_ERROR_OUT_OF_MEMORY, HIPLAUNCH_ERROR_UNSUPPORTED
        enumerator :: HIPLAUNCH_ERROR_KERNEL, HIPLAUNCH_ERROR_RUNTIME
    end enum

    ! hiplaunch_backend
    enum, bind(c)
        enumerator :: HIPLAUNCH_BACKEND_CPU = 0, HIPLAUNCH_BACKEND_AMD, HIPLAUNCH_BACKEND_NVIDIA
    end enum

    ! hiplaunch_property
    enum, bind(c)
        enumerator :: HIPLAUNCH_PROPERTY_SPEC = 0, HIPLAUNCH_PROPERTY_NAME, HIPLAUNCH_PROPERTY_TARGET
        enumerator :: HIPLAUNCH_PROPERTY_RUNTIME, HIPLAUNCH_PROPERTY_BACKEND, HIPLAUNCH_PROPERTY_ORDINAL
        enumerator :: HIPLAUNCH_PROPERTY_MEMORY_BYTES, HIPLAUNCH_PROPERTY_PROCESSORS, HIPLAUNCH_PROPERTY_WARP_SIZE
        enumerator :: HIPLAUNCH_PROPERTY_BLOCK_THREADS, HIPLAUNCH_PROPERTY_SHARED_BYTES
        enumerator :: HIPLAUNCH_PROPERTY_BLOCK_X, HIPLAUNCH_PROPERTY_BLOCK_Y, HIPLAUNCH_PROPERTY_BLOCK_Z
        enumerator :: HIPLAUNCH_PROPERTY_GRID_X, HIPLAUNCH_PROPERTY_GRID_Y, HIPLAUNCH_PROPERTY_GRID_Z
        enumerator :: HIPLAUNCH_PROPERTY_AXIS_THREADS, HIPLAUNCH_PROPERTY_CAN_REDUCE
    end enum

    ! hiplaunch_kind
    enum, bind(c)
        enumerator :: HIPLAUNCH_KIND_UNSTATED = 0, HIPLAUNCH_KIND_INTEGER, HIPLAUNCH_KIND_FLOAT
        enumerator :: HIPLAUNCH_KIND_POINTER, HIPLAUNCH_KIND_PARM
    end enum

    ! hiplaunch_log_level
    enum, bind(c)
        enumerator :: HIPLAUNCH_LOG_ERROR = 0, HIPLAUNCH_LOG_INFO, HIPLAUNCH_LOG_TRACE
    end enum

    ! hiplaunch_type
    enum, bind(c)
        enumerator :: HIPLAUNCH_I8 = 0, HIPLAUNCH_U8, HIPLAUNCH_I16, HIPLAUNCH_U16, HIPLAUNCH_I32, HIPLAUNCH_U32
        enumerator :: HIPLAUNCH_I64, HIPLAUNCH_U64, HIPLAUNCH_F16, HIPLAUNCH_BF16, HIPLAUNCH_F32, HIPLAUNCH_F64
    end enum

    ! hiplaunch_op
    enum, bind(c)
        enumerator :: HIPLAUNCH_SUM = 0, HIPLAUNCH_PROD, HIPLAUNCH_MIN, HIPLAUNCH_MAX, HIPLAUNCH_MINMAX
        enumerator :: HIPLAUNCH_ARGMIN, HIPLAUNCH_ARGMAX, HIPLAUNCH_COUNT_NONZERO, HIPLAUNCH_ASUM, HIPLAUNCH_NRM2
        enumerator :: HIPLAUNCH_ABSMAX, HIPLAUNCH_MEAN_VAR, HIPLAUNCH_AND, HIPLAUNCH_OR, HIPLAUNCH_XOR
        enumerator :: HIPLAUNCH_ARGABSMAX
    end enum

    ! The flags of a launch, and of a reduction. Join them with ior().
    integer(c_int32_t), parameter :: HIPLAUNCH_UNCHECKED = 1
    integer(c_int32_t), parameter :: HIPLAUNCH_RESULT_HOST = 1, HIPLAUNCH_EXACT = 2, HIPLAUNCH_SKIP_NAN = 4
    integer(c_int32_t), parameter :: HIPLAUNCH_ACCUMULATE = 8

    integer, parameter :: HIPLAUNCH_ACCUMULATOR_WORDS = 144, HIPLAUNCH_MAX_RANK = 8

    ! Each handle has a type of its own, so that a mix-up does not compile. On every platform that the library runs on,
    ! a structure of one pointer is passed and returned as that pointer is.
    type, bind(c) :: hiplaunch_device
        type(c_ptr) :: handle = c_null_ptr
    end type

    type, bind(c) :: hiplaunch_stream
        type(c_ptr) :: handle = c_null_ptr
    end type

    type, bind(c) :: hiplaunch_event
        type(c_ptr) :: handle = c_null_ptr
    end type

    type, bind(c) :: hiplaunch_module
        type(c_ptr) :: handle = c_null_ptr
    end type

    type, bind(c) :: hiplaunch_kernel
        type(c_ptr) :: handle = c_null_ptr
    end type

    ! hiplaunch_dim3(256) leaves y and z at 1.
    type, bind(c) :: hiplaunch_dim3
        integer(c_int32_t) :: x = 1, y = 1, z = 1
    end type

    type, bind(c) :: hiplaunch_config
        type(hiplaunch_dim3) :: grid, block
        integer(c_int32_t) :: shared_bytes = 0, flags = 0
    end type

    type, bind(c) :: hiplaunch_arg
        type(c_ptr) :: value
        integer(c_int32_t) :: size, kind
    end type

    type, bind(c) :: hiplaunch_axis
        integer(c_int64_t) :: extent, stride
    end type

    ! It starts as the empty sum.
    type, bind(c) :: hiplaunch_accumulator
        integer(c_int64_t) :: word(0:HIPLAUNCH_ACCUMULATOR_WORDS - 1) = 0
    end type

    ! hiplaunch_arg(v) refers to a number or a type(c_ptr). It reads v at the launch, so v must be a TARGET.
    interface hiplaunch_arg
        module procedure arg_i8, arg_i16, arg_i32, arg_i64, arg_f32, arg_f64, arg_pointer
    end interface
    private :: arg_i8, arg_i16, arg_i32, arg_i64, arg_f32, arg_f64, arg_pointer

    abstract interface
        ! Pass c_funloc() of one to hiplaunch_log_set. hiplaunch_string(message) is the message.
        subroutine hiplaunch_log_callback(context, level, message) bind(c)
            import
            type(c_ptr), value :: context, message
            integer(c_int), value :: level
        end subroutine
    end interface

    ! The library's functions that serve Fortran as they are. Those with text or a count of arguments are wrapped below.
    interface
        integer(c_int32_t) function hiplaunch_version() bind(c)
            import
        end function

        integer(c_int) function hiplaunch_log_set(callback, context, level) bind(c)
            import
            type(c_funptr), value :: callback
            type(c_ptr), value :: context
            integer(c_int), value :: level
        end function

        integer(c_int) function hiplaunch_device_count(backend, count) bind(c)
            import
            integer(c_int), value :: backend
            integer(c_int32_t), intent(inout) :: count
        end function

        subroutine hiplaunch_device_close(device) bind(c)
            import
            type(hiplaunch_device), value :: device
        end subroutine

        integer(c_int) function hiplaunch_device_number(device, key, value) bind(c)
            import
            type(hiplaunch_device), value :: device
            integer(c_int), value :: key
            integer(c_int64_t), intent(inout) :: value
        end function

        integer(c_int) function hiplaunch_stream_create(device, stream) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(hiplaunch_stream), intent(inout) :: stream
        end function

        integer(c_int) function hiplaunch_stream_wrap(device, native, stream) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(c_ptr), value :: native
            type(hiplaunch_stream), intent(inout) :: stream
        end function

        type(c_ptr) function hiplaunch_stream_native(stream) bind(c)
            import
            type(hiplaunch_stream), value :: stream
        end function

        type(hiplaunch_device) function hiplaunch_stream_device(stream) bind(c)
            import
            type(hiplaunch_stream), value :: stream
        end function

        integer(c_int) function hiplaunch_stream_synchronize(stream) bind(c)
            import
            type(hiplaunch_stream), value :: stream
        end function

        integer(c_int) function hiplaunch_stream_wait(stream, event) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            type(hiplaunch_event), value :: event
        end function

        subroutine hiplaunch_stream_destroy(stream) bind(c)
            import
            type(hiplaunch_stream), value :: stream
        end subroutine

        integer(c_int) function hiplaunch_event_create(device, event) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(hiplaunch_event), intent(inout) :: event
        end function

        integer(c_int) function hiplaunch_event_record(event, stream) bind(c)
            import
            type(hiplaunch_event), value :: event
            type(hiplaunch_stream), value :: stream
        end function

        integer(c_int) function hiplaunch_event_query(event, reached) bind(c)
            import
            type(hiplaunch_event), value :: event
            integer(c_int), intent(inout) :: reached
        end function

        integer(c_int) function hiplaunch_event_synchronize(event) bind(c)
            import
            type(hiplaunch_event), value :: event
        end function

        integer(c_int) function hiplaunch_event_elapsed(start, stop, seconds) bind(c)
            import
            type(hiplaunch_event), value :: start, stop
            real(c_double), intent(inout) :: seconds
        end function

        subroutine hiplaunch_event_destroy(event) bind(c)
            import
            type(hiplaunch_event), value :: event
        end subroutine

        integer(c_int) function hiplaunch_malloc(device, bytes, memory) bind(c)
            import
            type(hiplaunch_device), value :: device
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(inout) :: memory
        end function

        subroutine hiplaunch_free(device, memory) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(c_ptr), value :: memory
        end subroutine

        integer(c_int) function hiplaunch_malloc_host(device, bytes, memory) bind(c)
            import
            type(hiplaunch_device), value :: device
            integer(c_size_t), value :: bytes
            type(c_ptr), intent(inout) :: memory
        end function

        subroutine hiplaunch_free_host(device, memory) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(c_ptr), value :: memory
        end subroutine

        integer(c_int) function hiplaunch_memcpy(stream, to, from, bytes) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            type(c_ptr), value :: to, from
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function hiplaunch_memcpy_async(stream, to, from, bytes) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            type(c_ptr), value :: to, from
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function hiplaunch_memset(stream, to, byte, bytes) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            type(c_ptr), value :: to
            integer(c_int8_t), value :: byte
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function hiplaunch_memset_async(stream, to, byte, bytes) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            type(c_ptr), value :: to
            integer(c_int8_t), value :: byte
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function hiplaunch_module_load_memory(device, image, bytes, module) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(c_ptr), value :: image
            integer(c_size_t), value :: bytes
            type(hiplaunch_module), intent(inout) :: module
        end function

        subroutine hiplaunch_module_unload(module) bind(c)
            import
            type(hiplaunch_module), value :: module
        end subroutine

        integer(c_int) function hiplaunch_device_kernel(device, descriptor, kernel) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(c_ptr), value :: descriptor
            type(hiplaunch_kernel), intent(inout) :: kernel
        end function

        integer(c_int) function hiplaunch_device_function_with(device, address, backend, resolve, kernel) bind(c)
            import
            type(hiplaunch_device), value :: device
            type(c_ptr), value :: address
            integer(c_int), value :: backend
            type(c_funptr), value :: resolve
            type(hiplaunch_kernel), intent(inout) :: kernel
        end function

        integer(c_int) function hiplaunch_config_for(kernel, extents, rank, shared_bytes, config) bind(c)
            import
            type(hiplaunch_kernel), value :: kernel
            integer(c_int64_t), intent(in) :: extents(*)
            integer(c_int32_t), value :: rank, shared_bytes
            type(hiplaunch_config), intent(inout) :: config
        end function

        integer(c_int) function hiplaunch_launch_packed(stream, kernel, config, buffer, bytes) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            type(hiplaunch_kernel), value :: kernel
            type(hiplaunch_config), intent(in) :: config
            type(c_ptr), value :: buffer
            integer(c_size_t), value :: bytes
        end function

        integer(c_int32_t) function hiplaunch_type_size(type) bind(c)
            import
            integer(c_int), value :: type
        end function

        integer(c_int) function hiplaunch_op_result(op, type, result_type, count) bind(c)
            import
            integer(c_int), value :: op, type
            integer(c_int), intent(inout) :: result_type
            integer(c_int32_t), intent(inout) :: count
        end function

        integer(c_int) function hiplaunch_reduce(stream, op, type, x, n, result, flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: op, type
            type(c_ptr), value :: x, result
            integer(c_int64_t), value :: n
            integer(c_int32_t), value :: flags
        end function

        integer(c_int) function hiplaunch_dot(stream, type, x, y, n, result, flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: type
            type(c_ptr), value :: x, y, result
            integer(c_int64_t), value :: n
            integer(c_int32_t), value :: flags
        end function

        integer(c_int) function hiplaunch_reduce_segments(stream, op, type, x, n, offsets, segments, result, &
                                                          flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: op, type
            type(c_ptr), value :: x, offsets, result
            integer(c_int64_t), value :: n, segments
            integer(c_int32_t), value :: flags
        end function

        integer(c_int) function hiplaunch_reduce_segments_64(stream, op, type, x, n, offsets, segments, result, &
                                                             flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: op, type
            type(c_ptr), value :: x, offsets, result
            integer(c_int64_t), value :: n, segments
            integer(c_int32_t), value :: flags
        end function

        integer(c_int) function hiplaunch_reduce_strided(stream, op, type, x, axes, rank, over, result, flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: op, type
            type(c_ptr), value :: x, result
            type(hiplaunch_axis), intent(in) :: axes(*)
            integer(c_int32_t), value :: rank, over, flags
        end function

        integer(c_int) function hiplaunch_reduce_axis(stream, op, type, x, outer, length, inner, result, flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: op, type
            type(c_ptr), value :: x, result
            integer(c_int64_t), value :: outer, length, inner
            integer(c_int32_t), value :: flags
        end function

        integer(c_int) function hiplaunch_dot_strided(stream, type, x, x_stride, y, y_stride, n, result, flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: type
            type(c_ptr), value :: x, y, result
            integer(c_int64_t), value :: x_stride, y_stride, n
            integer(c_int32_t), value :: flags
        end function

        integer(c_int) function hiplaunch_accumulator_round(stream, op, type, sum, result, flags) bind(c)
            import
            type(hiplaunch_stream), value :: stream
            integer(c_int), value :: op, type
            type(c_ptr), value :: sum, result
            integer(c_int32_t), value :: flags
        end function
    end interface

contains

    ! Ends the program with the status's name and hiplaunch_last_error(), unless the status is HIPLAUNCH_OK.
    subroutine hiplaunch_check(status)
        use, intrinsic :: iso_fortran_env, only: error_unit
        integer(c_int), intent(in) :: status

        if (status == HIPLAUNCH_OK) return
        write (error_unit, '(3a)') hiplaunch_status_name(status), ': ', hiplaunch_last_error()
        flush (error_unit)
        error stop 1
    end subroutine

    ! A copy of a C string, or '' for a null pointer.
    function hiplaunch_string(string) result(text)
        type(c_ptr), intent(in) :: string
        character(:), allocatable :: text
        character(kind=c_char), pointer :: letters(:)
        interface
            integer(c_size_t) function strlen(string) bind(c)
                import
                type(c_ptr), value :: string
            end function
        end interface

        text = ''
        if (.not. c_associated(string)) return
        call c_f_pointer(string, letters, [strlen(string)])
        text = transfer(letters, repeat(' ', size(letters)))
    end function

    function hiplaunch_version_string() result(text)
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw() bind(c, name='hiplaunch_version_string')
                import
            end function
        end interface

        text = hiplaunch_string(raw())
    end function

    function hiplaunch_last_error() result(text)
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw() bind(c, name='hiplaunch_last_error')
                import
            end function
        end interface

        text = hiplaunch_string(raw())
    end function

    function hiplaunch_status_name(status) result(text)
        integer(c_int), intent(in) :: status
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw(status) bind(c, name='hiplaunch_status_name')
                import
                integer(c_int), value :: status
            end function
        end interface

        text = hiplaunch_string(raw(status))
    end function

    function hiplaunch_backend_name(backend) result(text)
        integer(c_int), intent(in) :: backend
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw(backend) bind(c, name='hiplaunch_backend_name')
                import
                integer(c_int), value :: backend
            end function
        end interface

        text = hiplaunch_string(raw(backend))
    end function

    ! hiplaunch_property_name, whose own name Fortran cannot tell from HIPLAUNCH_PROPERTY_NAME.
    function hiplaunch_property_key_name(key) result(text)
        integer(c_int), intent(in) :: key
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw(key) bind(c, name='hiplaunch_property_name')
                import
                integer(c_int), value :: key
            end function
        end interface

        text = hiplaunch_string(raw(key))
    end function

    function hiplaunch_type_name(type) result(text)
        integer(c_int), intent(in) :: type
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw(type) bind(c, name='hiplaunch_type_name')
                import
                integer(c_int), value :: type
            end function
        end interface

        text = hiplaunch_string(raw(type))
    end function

    function hiplaunch_op_name(op) result(text)
        integer(c_int), intent(in) :: op
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw(op) bind(c, name='hiplaunch_op_name')
                import
                integer(c_int), value :: op
            end function
        end interface

        text = hiplaunch_string(raw(op))
    end function

    function hiplaunch_kernel_name(kernel) result(text)
        type(hiplaunch_kernel), intent(in) :: kernel
        character(:), allocatable :: text
        interface
            type(c_ptr) function raw(kernel) bind(c, name='hiplaunch_kernel_name')
                import
                type(hiplaunch_kernel), value :: kernel
            end function
        end interface

        text = hiplaunch_string(raw(kernel))
    end function

    ! A blank spec is the default device.
    integer(c_int) function hiplaunch_device_open(spec, device) result(status)
        character(*), intent(in) :: spec
        type(hiplaunch_device), intent(inout) :: device
        interface
            integer(c_int) function raw(spec, device) bind(c, name='hiplaunch_device_open')
                import
                character(kind=c_char), intent(in) :: spec(*)
                type(hiplaunch_device), intent(inout) :: device
            end function
        end interface

        status = raw(trim(spec)//c_null_char, device)
    end function

    integer(c_int) function hiplaunch_device_text(device, key, value) result(status)
        type(hiplaunch_device), intent(in) :: device
        integer(c_int), intent(in) :: key
        character(:), allocatable, intent(inout) :: value
        type(c_ptr) :: string
        interface
            integer(c_int) function raw(device, key, value) bind(c, name='hiplaunch_device_text')
                import
                type(hiplaunch_device), value :: device
                integer(c_int), value :: key
                type(c_ptr), intent(inout) :: value
            end function
        end interface

        string = c_null_ptr
        status = raw(device, key, string)
        if (status == HIPLAUNCH_OK) value = hiplaunch_string(string)
    end function

    integer(c_int) function hiplaunch_module_load(device, path, module) result(status)
        type(hiplaunch_device), intent(in) :: device
        character(*), intent(in) :: path
        type(hiplaunch_module), intent(inout) :: module
        interface
            integer(c_int) function raw(device, path, module) bind(c, name='hiplaunch_module_load')
                import
                type(hiplaunch_device), value :: device
                character(kind=c_char), intent(in) :: path(*)
                type(hiplaunch_module), intent(inout) :: module
            end function
        end interface

        status = raw(device, trim(path)//c_null_char, module)
    end function

    integer(c_int) function hiplaunch_module_kernel(module, name, kernel) result(status)
        type(hiplaunch_module), intent(in) :: module
        character(*), intent(in) :: name
        type(hiplaunch_kernel), intent(inout) :: kernel
        interface
            integer(c_int) function raw(module, name, kernel) bind(c, name='hiplaunch_module_kernel')
                import
                type(hiplaunch_module), value :: module
                character(kind=c_char), intent(in) :: name(*)
                type(hiplaunch_kernel), intent(inout) :: kernel
            end function
        end interface

        status = raw(module, trim(name)//c_null_char, kernel)
    end function

    integer(c_int) function hiplaunch_launch(stream, kernel, config, args) result(status)
        type(hiplaunch_stream), intent(in) :: stream
        type(hiplaunch_kernel), intent(in) :: kernel
        type(hiplaunch_config), intent(in) :: config
        type(hiplaunch_arg), intent(in) :: args(:)
        interface
            integer(c_int) function raw(stream, kernel, config, args, count) bind(c, name='hiplaunch_launch')
                import
                type(hiplaunch_stream), value :: stream
                type(hiplaunch_kernel), value :: kernel
                type(hiplaunch_config), intent(in) :: config
                type(hiplaunch_arg), intent(in) :: args(*)
                integer(c_size_t), value :: count
            end function
        end interface

        status = raw(stream, kernel, config, args, size(args, kind=c_size_t))
    end function

    integer(c_int) function hiplaunch_launch_legacy(stream, kernel, config, args) result(status)
        type(hiplaunch_stream), intent(in) :: stream
        type(hiplaunch_kernel), intent(in) :: kernel
        type(hiplaunch_config), intent(in) :: config
        type(hiplaunch_arg), intent(in) :: args(:)
        interface
            integer(c_int) function raw(stream, kernel, config, args, count) bind(c, name='hiplaunch_launch_legacy')
                import
                type(hiplaunch_stream), value :: stream
                type(hiplaunch_kernel), value :: kernel
                type(hiplaunch_config), intent(in) :: config
                type(hiplaunch_arg), intent(in) :: args(*)
                integer(c_size_t), value :: count
            end function
        end interface

        status = raw(stream, kernel, config, args, size(args, kind=c_size_t))
    end function

    integer(c_int) function hiplaunch_log_launch(name, backend, config) result(status)
        character(*), intent(in) :: name
        integer(c_int), intent(in) :: backend
        type(hiplaunch_config), intent(in) :: config
        interface
            integer(c_int) function raw(name, backend, config) bind(c, name='hiplaunch_log_launch')
                import
                character(kind=c_char), intent(in) :: name(*)
                integer(c_int), value :: backend
                type(hiplaunch_config), intent(in) :: config
            end function
        end interface

        status = raw(trim(name)//c_null_char, backend, config)
    end function

    ! These take pointers so that the compiler refuses a constant or an expression, whose address would not last.

    type(hiplaunch_arg) function arg_i8(v) result(arg)
        integer(c_int8_t), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 1, HIPLAUNCH_KIND_INTEGER)
    end function

    type(hiplaunch_arg) function arg_i16(v) result(arg)
        integer(c_int16_t), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 2, HIPLAUNCH_KIND_INTEGER)
    end function

    type(hiplaunch_arg) function arg_i32(v) result(arg)
        integer(c_int32_t), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 4, HIPLAUNCH_KIND_INTEGER)
    end function

    type(hiplaunch_arg) function arg_i64(v) result(arg)
        integer(c_int64_t), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 8, HIPLAUNCH_KIND_INTEGER)
    end function

    type(hiplaunch_arg) function arg_f32(v) result(arg)
        real(c_float), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 4, HIPLAUNCH_KIND_FLOAT)
    end function

    type(hiplaunch_arg) function arg_f64(v) result(arg)
        real(c_double), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 8, HIPLAUNCH_KIND_FLOAT)
    end function

    type(hiplaunch_arg) function arg_pointer(v) result(arg)
        type(c_ptr), pointer, intent(in) :: v

        arg = hiplaunch_arg(c_loc(v), 8, HIPLAUNCH_KIND_POINTER)
    end function
end module
