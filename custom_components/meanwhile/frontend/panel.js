var Te=Object.defineProperty;var Re=Object.getOwnPropertyDescriptor;var d=(r,t,e,s)=>{for(var i=s>1?void 0:s?Re(t,e):t,n=r.length-1,o;n>=0;n--)(o=r[n])&&(i=(s?o(t,e,i):o(i))||i);return s&&i&&Te(t,e,i),i};var dt=globalThis,pt=dt.ShadowRoot&&(dt.ShadyCSS===void 0||dt.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Rt=Symbol(),jt=new WeakMap,G=class{constructor(t,e,s){if(this._$cssResult$=!0,s!==Rt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(pt&&t===void 0){let s=e!==void 0&&e.length===1;s&&(t=jt.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),s&&jt.set(e,t))}return t}toString(){return this.cssText}},Vt=r=>new G(typeof r=="string"?r:r+"",void 0,Rt),$=(r,...t)=>{let e=r.length===1?r[0]:t.reduce((s,i,n)=>s+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(i)+r[n+1],r[0]);return new G(e,r,Rt)},Wt=(r,t)=>{if(pt)r.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let s=document.createElement("style"),i=dt.litNonce;i!==void 0&&s.setAttribute("nonce",i),s.textContent=e.cssText,r.appendChild(s)}},Pt=pt?r=>r:r=>r instanceof CSSStyleSheet?(t=>{let e="";for(let s of t.cssRules)e+=s.cssText;return Vt(e)})(r):r;var{is:Pe,defineProperty:Me,getOwnPropertyDescriptor:He,getOwnPropertyNames:Oe,getOwnPropertySymbols:Ue,getPrototypeOf:De}=Object,ut=globalThis,Ft=ut.trustedTypes,Le=Ft?Ft.emptyScript:"",Be=ut.reactiveElementPolyfillSupport,X=(r,t)=>r,Z={toAttribute(r,t){switch(t){case Boolean:r=r?Le:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,t){let e=r;switch(t){case Boolean:e=r!==null;break;case Number:e=r===null?null:Number(r);break;case Object:case Array:try{e=JSON.parse(r)}catch{e=null}}return e}},mt=(r,t)=>!Pe(r,t),Kt={attribute:!0,type:String,converter:Z,reflect:!1,useDefault:!1,hasChanged:mt};Symbol.metadata??=Symbol("metadata"),ut.litPropertyMetadata??=new WeakMap;var C=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=Kt){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let s=Symbol(),i=this.getPropertyDescriptor(t,s,e);i!==void 0&&Me(this.prototype,t,i)}}static getPropertyDescriptor(t,e,s){let{get:i,set:n}=He(this.prototype,t)??{get(){return this[e]},set(o){this[e]=o}};return{get:i,set(o){let a=i?.call(this);n?.call(this,o),this.requestUpdate(t,a,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??Kt}static _$Ei(){if(this.hasOwnProperty(X("elementProperties")))return;let t=De(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(X("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(X("properties"))){let e=this.properties,s=[...Oe(e),...Ue(e)];for(let i of s)this.createProperty(i,e[i])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[s,i]of e)this.elementProperties.set(s,i)}this._$Eh=new Map;for(let[e,s]of this.elementProperties){let i=this._$Eu(e,s);i!==void 0&&this._$Eh.set(i,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let s=new Set(t.flat(1/0).reverse());for(let i of s)e.unshift(Pt(i))}else t!==void 0&&e.push(Pt(t));return e}static _$Eu(t,e){let s=e.attribute;return s===!1?void 0:typeof s=="string"?s:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let s of e.keys())this.hasOwnProperty(s)&&(t.set(s,this[s]),delete this[s]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Wt(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,s){this._$AK(t,s)}_$ET(t,e){let s=this.constructor.elementProperties.get(t),i=this.constructor._$Eu(t,s);if(i!==void 0&&s.reflect===!0){let n=(s.converter?.toAttribute!==void 0?s.converter:Z).toAttribute(e,s.type);this._$Em=t,n==null?this.removeAttribute(i):this.setAttribute(i,n),this._$Em=null}}_$AK(t,e){let s=this.constructor,i=s._$Eh.get(t);if(i!==void 0&&this._$Em!==i){let n=s.getPropertyOptions(i),o=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:Z;this._$Em=i;let a=o.fromAttribute(e,n.type);this[i]=a??this._$Ej?.get(i)??a,this._$Em=null}}requestUpdate(t,e,s,i=!1,n){if(t!==void 0){let o=this.constructor;if(i===!1&&(n=this[t]),s??=o.getPropertyOptions(t),!((s.hasChanged??mt)(n,e)||s.useDefault&&s.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(o._$Eu(t,s))))return;this.C(t,e,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:s,reflect:i,wrapped:n},o){s&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,o??e??this[t]),n!==!0||o!==void 0)||(this._$AL.has(t)||(this.hasUpdated||s||(e=void 0),this._$AL.set(t,e)),i===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[i,n]of this._$Ep)this[i]=n;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[i,n]of s){let{wrapped:o}=n,a=this[i];o!==!0||this._$AL.has(i)||a===void 0||this.C(i,void 0,n,a)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(e)):this._$EM()}catch(s){throw t=!1,this._$EM(),s}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};C.elementStyles=[],C.shadowRootOptions={mode:"open"},C[X("elementProperties")]=new Map,C[X("finalized")]=new Map,Be?.({ReactiveElement:C}),(ut.reactiveElementVersions??=[]).push("2.1.2");var Ht=globalThis,Qt=r=>r,ft=Ht.trustedTypes,Yt=ft?ft.createPolicy("lit-html",{createHTML:r=>r}):void 0,Ot="$lit$",T=`lit$${Math.random().toFixed(9).slice(2)}$`,Ut="?"+T,Ne=`<${Ut}>`,B=document,tt=()=>B.createComment(""),et=r=>r===null||typeof r!="object"&&typeof r!="function",Dt=Array.isArray,ee=r=>Dt(r)||typeof r?.[Symbol.iterator]=="function",Mt=`[ 	
\f\r]`,J=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Gt=/-->/g,Xt=/>/g,D=RegExp(`>|${Mt}(?:([^\\s"'>=/]+)(${Mt}*=${Mt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Zt=/'/g,Jt=/"/g,se=/^(?:script|style|textarea|title)$/i,Lt=r=>(t,...e)=>({_$litType$:r,strings:t,values:e}),c=Lt(1),re=Lt(2),as=Lt(3),y=Symbol.for("lit-noChange"),h=Symbol.for("lit-nothing"),te=new WeakMap,L=B.createTreeWalker(B,129);function ie(r,t){if(!Dt(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return Yt!==void 0?Yt.createHTML(t):t}var ne=(r,t)=>{let e=r.length-1,s=[],i,n=t===2?"<svg>":t===3?"<math>":"",o=J;for(let a=0;a<e;a++){let l=r[a],u,m,p=-1,x=0;for(;x<l.length&&(o.lastIndex=x,m=o.exec(l),m!==null);)x=o.lastIndex,o===J?m[1]==="!--"?o=Gt:m[1]!==void 0?o=Xt:m[2]!==void 0?(se.test(m[2])&&(i=RegExp("</"+m[2],"g")),o=D):m[3]!==void 0&&(o=D):o===D?m[0]===">"?(o=i??J,p=-1):m[1]===void 0?p=-2:(p=o.lastIndex-m[2].length,u=m[1],o=m[3]===void 0?D:m[3]==='"'?Jt:Zt):o===Jt||o===Zt?o=D:o===Gt||o===Xt?o=J:(o=D,i=void 0);let S=o===D&&r[a+1].startsWith("/>")?" ":"";n+=o===J?l+Ne:p>=0?(s.push(u),l.slice(0,p)+Ot+l.slice(p)+T+S):l+T+(p===-2?a:S)}return[ie(r,n+(r[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),s]},st=class r{constructor({strings:t,_$litType$:e},s){let i;this.parts=[];let n=0,o=0,a=t.length-1,l=this.parts,[u,m]=ne(t,e);if(this.el=r.createElement(u,s),L.currentNode=this.el.content,e===2||e===3){let p=this.el.content.firstChild;p.replaceWith(...p.childNodes)}for(;(i=L.nextNode())!==null&&l.length<a;){if(i.nodeType===1){if(i.hasAttributes())for(let p of i.getAttributeNames())if(p.endsWith(Ot)){let x=m[o++],S=i.getAttribute(p).split(T),M=/([.?@])?(.*)/.exec(x);l.push({type:1,index:n,name:M[2],strings:S,ctor:M[1]==="."?yt:M[1]==="?"?$t:M[1]==="@"?vt:I}),i.removeAttribute(p)}else p.startsWith(T)&&(l.push({type:6,index:n}),i.removeAttribute(p));if(se.test(i.tagName)){let p=i.textContent.split(T),x=p.length-1;if(x>0){i.textContent=ft?ft.emptyScript:"";for(let S=0;S<x;S++)i.append(p[S],tt()),L.nextNode(),l.push({type:2,index:++n});i.append(p[x],tt())}}}else if(i.nodeType===8)if(i.data===Ut)l.push({type:2,index:n});else{let p=-1;for(;(p=i.data.indexOf(T,p+1))!==-1;)l.push({type:7,index:n}),p+=T.length-1}n++}}static createElement(t,e){let s=B.createElement("template");return s.innerHTML=t,s}};function N(r,t,e=r,s){if(t===y)return t;let i=s!==void 0?e._$Co?.[s]:e._$Cl,n=et(t)?void 0:t._$litDirective$;return i?.constructor!==n&&(i?._$AO?.(!1),n===void 0?i=void 0:(i=new n(r),i._$AT(r,e,s)),s!==void 0?(e._$Co??=[])[s]=i:e._$Cl=i),i!==void 0&&(t=N(r,i._$AS(r,t.values),i,s)),t}var gt=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:s}=this._$AD,i=(t?.creationScope??B).importNode(e,!0);L.currentNode=i;let n=L.nextNode(),o=0,a=0,l=s[0];for(;l!==void 0;){if(o===l.index){let u;l.type===2?u=new j(n,n.nextSibling,this,t):l.type===1?u=new l.ctor(n,l.name,l.strings,this,t):l.type===6&&(u=new bt(n,this,t)),this._$AV.push(u),l=s[++a]}o!==l?.index&&(n=L.nextNode(),o++)}return L.currentNode=B,i}p(t){let e=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(t,s,e),e+=s.strings.length-2):s._$AI(t[e])),e++}},j=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,s,i){this.type=2,this._$AH=h,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=s,this.options=i,this._$Cv=i?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=N(this,t,e),et(t)?t===h||t==null||t===""?(this._$AH!==h&&this._$AR(),this._$AH=h):t!==this._$AH&&t!==y&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):ee(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==h&&et(this._$AH)?this._$AA.nextSibling.data=t:this.T(B.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:s}=t,i=typeof s=="number"?this._$AC(t):(s.el===void 0&&(s.el=st.createElement(ie(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===i)this._$AH.p(e);else{let n=new gt(i,this),o=n.u(this.options);n.p(e),this.T(o),this._$AH=n}}_$AC(t){let e=te.get(t.strings);return e===void 0&&te.set(t.strings,e=new st(t)),e}k(t){Dt(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,s,i=0;for(let n of t)i===e.length?e.push(s=new r(this.O(tt()),this.O(tt()),this,this.options)):s=e[i],s._$AI(n),i++;i<e.length&&(this._$AR(s&&s._$AB.nextSibling,i),e.length=i)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let s=Qt(t).nextSibling;Qt(t).remove(),t=s}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},I=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,s,i,n){this.type=1,this._$AH=h,this._$AN=void 0,this.element=t,this.name=e,this._$AM=i,this.options=n,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=h}_$AI(t,e=this,s,i){let n=this.strings,o=!1;if(n===void 0)t=N(this,t,e,0),o=!et(t)||t!==this._$AH&&t!==y,o&&(this._$AH=t);else{let a=t,l,u;for(t=n[0],l=0;l<n.length-1;l++)u=N(this,a[s+l],e,l),u===y&&(u=this._$AH[l]),o||=!et(u)||u!==this._$AH[l],u===h?t=h:t!==h&&(t+=(u??"")+n[l+1]),this._$AH[l]=u}o&&!i&&this.j(t)}j(t){t===h?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},yt=class extends I{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===h?void 0:t}},$t=class extends I{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==h)}},vt=class extends I{constructor(t,e,s,i,n){super(t,e,s,i,n),this.type=5}_$AI(t,e=this){if((t=N(this,t,e,0)??h)===y)return;let s=this._$AH,i=t===h&&s!==h||t.capture!==s.capture||t.once!==s.once||t.passive!==s.passive,n=t!==h&&(s===h||i);i&&this.element.removeEventListener(this.name,this,s),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},bt=class{constructor(t,e,s){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(t){N(this,t)}},oe={M:Ot,P:T,A:Ut,C:1,L:ne,R:gt,D:ee,V:N,I:j,H:I,N:$t,U:vt,B:yt,F:bt},Ie=Ht.litHtmlPolyfillSupport;Ie?.(st,j),(Ht.litHtmlVersions??=[]).push("3.3.3");var ae=(r,t,e)=>{let s=e?.renderBefore??t,i=s._$litPart$;if(i===void 0){let n=e?.renderBefore??null;s._$litPart$=i=new j(t.insertBefore(tt(),n),n,void 0,e??{})}return i._$AI(r),i};var Bt=globalThis,v=class extends C{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=ae(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return y}};v._$litElement$=!0,v.finalized=!0,Bt.litElementHydrateSupport?.({LitElement:v});var ze=Bt.litElementPolyfillSupport;ze?.({LitElement:v});(Bt.litElementVersions??=[]).push("4.2.2");var qe={attribute:!0,type:String,converter:Z,reflect:!1,hasChanged:mt},je=(r=qe,t,e)=>{let{kind:s,metadata:i}=e,n=globalThis.litPropertyMetadata.get(i);if(n===void 0&&globalThis.litPropertyMetadata.set(i,n=new Map),s==="setter"&&((r=Object.create(r)).wrapped=!0),n.set(e.name,r),s==="accessor"){let{name:o}=e;return{set(a){let l=t.get.call(this);t.set.call(this,a),this.requestUpdate(o,l,r,!0,a)},init(a){return a!==void 0&&this.C(o,void 0,r,a),a}}}if(s==="setter"){let{name:o}=e;return function(a){let l=this[o];t.call(this,a),this.requestUpdate(o,l,r,!0,a)}}throw Error("Unsupported decorator location: "+s)};function g(r){return(t,e)=>typeof e=="object"?je(r,t,e):((s,i,n)=>{let o=i.hasOwnProperty(n);return i.constructor.createProperty(n,s),o?Object.getOwnPropertyDescriptor(i,n):void 0})(r,t,e)}function f(r){return g({...r,state:!0,attribute:!1})}var z=(r,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(r,t,e),e);function rt(r,t){return(e,s,i)=>{let n=o=>o.renderRoot?.querySelector(r)??null;if(t){let{get:o,set:a}=typeof s=="object"?e:i??(()=>{let l=Symbol();return{get(){return this[l]},set(u){this[l]=u}}})();return z(e,s,{get(){let l=o.call(this);return l===void 0&&(l=n(this),(l!==null||this.hasUpdated)&&a.call(this,l)),l}})}return z(e,s,{get(){return n(this)}})}}var A={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},V=r=>(...t)=>({_$litDirective$:r,values:t}),H=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,s){this._$Ct=t,this._$AM=e,this._$Ci=s}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:Ys}=oe;var le=r=>r.strings===void 0;var Ve={},ce=(r,t=Ve)=>r._$AH=t;var Nt=V(class extends H{constructor(r){if(super(r),r.type!==A.PROPERTY&&r.type!==A.ATTRIBUTE&&r.type!==A.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!le(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[t]){if(t===y||t===h)return t;let e=r.element,s=r.name;if(r.type===A.PROPERTY){if(t===e[s])return y}else if(r.type===A.BOOLEAN_ATTRIBUTE){if(!!t===e.hasAttribute(s))return y}else if(r.type===A.ATTRIBUTE&&e.getAttribute(s)===t+"")return y;return ce(r),t}});async function wt(r,t,e){let s=await r.fetchWithAuth(t,e);if(s.ok)return s;let i=await s.json().catch(()=>{});throw new Error(i?.message??`Home Assistant answered ${s.status} ${s.statusText}`)}var xt=(r,t={})=>`/api/meanwhile/${r}?${new URLSearchParams(t).toString()}`;async function k(r,t,e){return await(await wt(r,xt(t,e))).json()}async function O(r,t,e={}){let s=e instanceof Blob?e:JSON.stringify(e);return await(await wt(r,xt(t),{method:"POST",body:s})).json()}function q({activity:r,start:t,end:e},s=!0){return{id:[...crypto.getRandomValues(new Uint32Array(4))].map(n=>n.toString(36)).join(""),activity:r,start:t,end:e,happened:s,source:"panel"}}var It="reviewed",We=5,he=({add:r,remove:t})=>({add:t,remove:r}),de=(r,{add:t,remove:e})=>[...r.filter(s=>!e.some(({id:i})=>i===s.id)),...t];function nt(r,t){return t.reduce((e,s)=>e.flatMap(i=>[{...i,end:Math.min(i.end,s.start)},{...i,start:Math.max(i.start,s.end)}]).filter(i=>i.end-i.start>=We),[r])}var it=r=>r.labels.filter(t=>t.activity===It),pe=r=>!nt({start:r.start,end:r.until},it(r)).length;function ot(r){let t=e=>r.labels.filter(s=>s.activity===e);return[...r.labels.filter(e=>e.happened&&e.activity!==It).map(e=>({...e,label:e})),...r.shown.flatMap(e=>nt(e,[...t(e.activity),...it(r)]))].sort((e,s)=>e.start-s.start)}function ue(r,t){let e=r?nt(r,t.filter(s=>s.activity===r.activity)):[];return{add:[...t.map(s=>q(s)),...e.map(s=>q(s,!1))],remove:r?.label?[r.label]:[]}}function _t(r){let t=(r.start+r.end)/2,e=Math.min(60,(r.end-r.start)/6);return[{...r,end:t-e},{...r,start:t+e}]}function me(r){let t=ot(r).filter(s=>!s.label),e=nt({activity:It,start:r.start,end:r.until},it(r));return{add:[...t,...e].map(s=>q(s)),remove:[]}}var fe=r=>({add:it(r).flatMap(t=>nt(t,[r]).map(e=>q(e))),remove:it(r)});var ge=V(class extends H{constructor(r){if(super(r),r.type!==A.ATTRIBUTE||r.name!=="class"||r.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(r){return" "+Object.keys(r).filter(t=>r[t]).join(" ")+" "}update(r,[t]){if(this.st===void 0){this.st=new Set,r.strings!==void 0&&(this.nt=new Set(r.strings.join(" ").split(/\s/).filter(s=>s!=="")));for(let s in t)t[s]&&!this.nt?.has(s)&&this.st.add(s);return this.render(t)}let e=r.element.classList;for(let s of this.st)s in t||(e.remove(s),this.st.delete(s));for(let s in t){let i=!!t[s];i===this.st.has(s)||this.nt?.has(s)||(i?(e.add(s),this.st.add(s)):(e.remove(s),this.st.delete(s)))}return y}});var ye="important",Ke=" !"+ye,R=V(class extends H{constructor(r){if(super(r),r.type!==A.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((t,e)=>{let s=r[e];return s==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(r,[t]){let{style:e}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let s of this.ft)t[s]==null&&(this.ft.delete(s),s.includes("-")?e.removeProperty(s):e[s]=null);for(let s in t){let i=t[s];if(i!=null){this.ft.add(s);let n=typeof i=="string"&&i.endsWith(Ke);s.includes("-")||n?e.setProperty(s,n?i.slice(0,-11):i,n?ye:""):e[s]=i}}return y}});var _=class extends v{constructor(){super(...arguments);this.problem=""}async attempt(e){try{await e(),this.problem=""}catch(s){this.problem=s instanceof Error?s.message:"Home Assistant cannot be reached"}return!this.problem}renderProblem(){return this.problem?c`<p role="alert">That did not work: ${this.problem}.</p>`:h}};d([g({attribute:!1,hasChanged:(e,s)=>s===void 0})],_.prototype,"hass",2),d([f()],_.prototype,"problem",2);function b(r,t){let e=()=>customElements.get(r)??customElements.define(r,t);customElements.get("home-assistant")?e():customElements.whenDefined("home-assistant").then(e)}var $e=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],ve=r=>`var(--${$e[r%$e.length]}-color)`,w=$`
  :host {
    display: block;
    color: var(--primary-text-color);
  }
  ha-card {
    display: block;
    padding: 16px;
    margin-bottom: 12px;
  }
  h2 {
    margin: 0 0 8px;
    font-size: 18px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .quiet {
    color: var(--secondary-text-color);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  [role="alert"] {
    padding: 8px 12px;
    border-inline-start: 4px solid var(--error-color);
    background: var(--card-background-color);
  }
  button,
  input,
  select {
    box-sizing: border-box;
    min-height: 40px;
    max-width: 100%;
    padding: 0 12px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font: inherit;
  }
  button {
    min-width: 40px;
    border-radius: 20px;
    color: var(--primary-color);
    font-weight: 500;
    cursor: pointer;
  }
  button.main {
    border-color: transparent;
    background: var(--primary-color);
    color: var(--text-primary-color);
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-text-color);
    outline-offset: 1px;
  }
`;var be=new Map;function Et(r,t,e,s){let i={...e,timeZone:r.config.time_zone},n=JSON.stringify([t,i]),o=be.get(n)??new Intl.DateTimeFormat(t,i);return be.set(n,o),o.format(s*1e3)}function At(r,t){let e={12:"h12",24:"h23"}[r.locale.time_format];return Et(r,r.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:e},t)}var at=(r,{start:t,end:e})=>`${At(r,t)} to ${At(r,e)}`,we=(r,t)=>Et(r,r.locale.language,{weekday:"long"},t),zt=r=>Date.parse(r)/1e3,U=()=>Date.now()/1e3,W=(r,t)=>Et(r,"sv",{dateStyle:"short"},t),St=(r,t)=>Et(r,"sv",{timeStyle:"short"},t);function xe(r,t,e){let s=n=>Number(n.slice(0,2))*3600+Number(n.slice(3,5))*60,i=n=>n+s(t)-s(St(r,n));return i(i(Math.floor(e/60)*60))}var qt=(r,t)=>new Date(Date.parse(r)+t*864e5).toISOString().slice(0,10);function lt(r){let t=Math.floor(r/60);return t<1?"under a minute":t<60?`${t} min`:`${Math.floor(t/60)} h ${t%60} min`}var F=60,_e=8,Qe=4,Ye=64,K=(r,t)=>!!r&&r.activity===t?.activity&&r.start===t.start&&r.end===t.end,E=class extends v{constructor(){super(...arguments);this.zoom=1;this.width=0;this.byKeyboard=!1;this.resizing=new ResizeObserver(()=>this.width=this.clientWidth)}connectedCallback(){super.connectedCallback(),this.resizing.observe(this)}disconnectedCallback(){super.disconnectedCallback(),this.resizing.disconnect()}updated(e){let s=this.renderRoot.querySelector(".picked");this.byKeyboard&&e.has("day")&&(s??this.scroller).focus({preventScroll:!0});let i=e.get("zoom");if(!i)return;let n=this.scroller.clientWidth/2;this.scroller.scrollLeft=(this.scroller.scrollLeft+n)*this.zoom/i-n,s?.scrollIntoView({block:"nearest",inline:"center"})}render(){let e=ot(this.day),s=Math.round((this.day.end-this.day.start)/3600),i=[1,2,3,6].find(a=>a/s*(this.width-120)*this.zoom>Ye)??12,n=Array.from({length:Math.ceil(s/i)},(a,l)=>this.day.start+l*i*3600),o={"--zoom":String(this.zoom),"--tick":`${100*i/s}%`};return c`<div class="scroller" tabindex="0" role="group" aria-label="The day">
      <div class="grid" style=${R(o)}>
        <span class="name"></span>
        <div class="ruler quiet">
          ${n.map(a=>c`<span style=${R({left:this.left(a)})}>${At(this.hass,a)}</span>`)}
        </div>
        ${this.day.activities.map((a,l)=>this.renderActivity(a,ve(l),e.filter(u=>u.activity===a.id)))}
        ${this.day.inputs.map((a,l)=>this.renderInput(a,a.area!==this.day.inputs[l-1]?.area))}
      </div>
    </div>`}renderActivity(e,s,i){let n=i.slice(1).map((a,l)=>({start:i[l].end,end:a.start})).filter(({start:a,end:l})=>l>a&&l-a<=e.max_pause),o=this.drag?.to?.activity===e.id?this.drag.to:void 0;return c`<span class="name" title=${e.name}>${e.name}</span>
      <div
        class="lane"
        role="group"
        aria-label=${e.name}
        style=${R({"--color":s})}
        @pointerdown=${a=>this.grab(a,e.id)}
        @pointermove=${this.move}
        @pointerup=${this.drop}
        @pointercancel=${()=>this.drag=void 0}
      >
        ${n.map(a=>c`<i class="pause" title="Paused" style=${R(this.place(a))}></i>`)}
        ${i.map(a=>this.renderBar(a,e.name))}
        ${o?c`<i class="bar draft" style=${R(this.place(o))}><b>${at(this.hass,o)}</b></i>`:h}
      </div>`}renderBar(e,s){let i=`${s}, ${at(this.hass,e)}, ${e.label?"confirmed":"a guess"}`;return c`<button
      class=${ge({bar:!0,guess:!e.label,picked:K(e,this.picked)})}
      style=${R(this.place(e))}
      title=${i}
      aria-label=${i}
      @pointerdown=${n=>this.grab(n,e.activity,e)}
      @click=${()=>this.tell("pick",e)}
      @keydown=${n=>this.press(n,e)}
    ></button>`}renderInput(e,s){let{start:i,end:n}=this.day,o=e.on.map(([a,l])=>`M${a-i} 0H${l-i}V1H${a-i}z`).join("");return c`${s?c`<b class="name area">${e.area||"No area"}</b><span></span>`:h}
      <span class="name quiet small" title=${e.name}>${e.name}</span>
      <svg viewBox="0 0 ${n-i} 1" preserveAspectRatio="none" aria-hidden="true">
        ${re`<path d=${o}></path>`}
      </svg>`}left(e){return`${100*(Math.max(e,this.day.start)-this.day.start)/(this.day.end-this.day.start)}%`}place({start:e,end:s}){return{left:this.left(e),width:`calc(${this.left(Math.min(s,this.day.end))} - ${this.left(e)})`}}timeAt(e){let{left:s,width:i}=this.ruler.getBoundingClientRect();return this.day.start+(e-s)/i*(this.day.end-this.day.start)}tell(e,s){this.dispatchEvent(new CustomEvent(e,{detail:s}))}grab(e,s,i){if(e.button)return;e.stopPropagation();let n=e.currentTarget,{left:o,right:a}=n.getBoundingClientRect(),l=e.clientX,u=Math.round(this.timeAt(l)/F)*F,m=a-o<3*_e?0:_e,p=!i||a-l<m?"end":l-o<m?"start":"whole";n.setPointerCapture(e.pointerId),this.byKeyboard=!1,this.drag={bar:i,from:i??{activity:s,start:u,end:u},grip:p,grabbedAt:u,x:l}}move(e){let s=this.drag;if(!s||!s.to&&Math.abs(e.clientX-s.x)<Qe)return;let i=Math.round(this.timeAt(e.clientX)/F)*F-s.grabbedAt;this.drag={...s,to:this.shifted(s.from,s.grip,i)}}drop(){let{bar:e,to:s}=this.drag??{};s&&s.end>s.start?this.tell("reshape",{bar:e,into:[s]}):e||this.tell("pick"),this.drag=void 0}press(e,s){let i={ArrowLeft:-F,ArrowRight:F}[e.key];if(e.ctrlKey||e.metaKey||!(i||["Delete","Backspace","s"].includes(e.key)))return;e.preventDefault(),this.byKeyboard=!0;let n=this.shifted(s,e.shiftKey?"end":"whole",i??0);n.end>n.start&&this.tell("reshape",{bar:s,into:i?[n]:e.key==="s"?_t(s):[]})}shifted({activity:e,start:s,end:i},n,o){let a=u=>Math.min(Math.max(u,this.day.start),this.day.until),l=[n==="end"?s:a(s+o),n==="start"?i:a(i+o)];return{activity:e,start:Math.min(...l),end:Math.max(...l)}}static{this.styles=[w,$`
      .scroller {
        overflow-x: auto;
        direction: ltr;
      }
      .scroller:focus-visible {
        outline: 1px dotted var(--secondary-text-color);
      }
      .grid {
        --names: min(150px, 26vw);
        display: grid;
        grid-template-columns: var(--names) 1fr;
        align-items: stretch;
        width: calc(var(--names) + (100% - var(--names)) * var(--zoom));
        user-select: none;
      }
      .name {
        position: sticky;
        left: 0;
        z-index: 3;
        align-content: center;
        padding-right: 8px;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
        background: var(--card-background-color);
      }
      .area {
        padding-top: 10px;
        font-weight: 500;
      }
      .small,
      .ruler {
        font-size: 12px;
      }
      .ruler,
      .lane {
        position: relative;
        height: 22px;
      }
      .ruler span {
        position: absolute;
        padding-left: 3px;
        white-space: nowrap;
      }
      .lane,
      svg {
        background: linear-gradient(to right, var(--divider-color) 1px, transparent 0) 0 0 / var(--tick) 100%;
      }
      .lane {
        height: 36px;
        border-top: 1px solid var(--divider-color);
        cursor: crosshair;
      }
      .bar,
      .pause {
        position: absolute;
        top: 6px;
        height: 24px;
        min-width: 5px;
        min-height: 0;
        padding: 0;
        border: 1px solid var(--color);
        border-radius: 4px;
        background: var(--color);
        cursor: grab;
      }
      .guess {
        background: color-mix(in srgb, var(--color) 30%, var(--card-background-color));
      }
      .pause {
        top: 13px;
        height: 10px;
        min-width: 0;
        border: none;
        border-radius: 0;
        background: repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px);
      }
      /* A finger scrolls the day, unless it is on the stretch that was tapped. */
      .picked {
        z-index: 1;
        box-shadow: 0 0 0 2px var(--primary-text-color);
        touch-action: none;
      }
      .draft {
        z-index: 4;
        pointer-events: none;
      }
      .draft b {
        position: absolute;
        bottom: 100%;
        padding: 0 4px;
        font: 12px sans-serif;
        white-space: nowrap;
        background: var(--card-background-color);
      }
      svg {
        box-sizing: border-box;
        width: 100%;
        height: 19px;
        padding: 4px 0;
      }
      path {
        fill: var(--secondary-text-color);
        stroke: var(--secondary-text-color);
        stroke-width: 0.6px;
        vector-effect: non-scaling-stroke;
      }
    `]}};d([g({attribute:!1})],E.prototype,"hass",2),d([g({attribute:!1})],E.prototype,"day",2),d([g({attribute:!1})],E.prototype,"picked",2),d([g({type:Number})],E.prototype,"zoom",2),d([f()],E.prototype,"drag",2),d([rt(".ruler")],E.prototype,"ruler",2),d([rt(".scroller")],E.prototype,"scroller",2),d([f()],E.prototype,"width",2);b("meanwhile-lanes",E);var Ge=300,ct=class extends _{willUpdate(t){if(!t.has("stretch"))return;let e=this.stretch,s={activity:e.activity,start:String(e.start),end:String(e.end)},i=async()=>{let n=await k(this.hass,"why",s);K(e,this.stretch)&&(this.reasons=n)};this.reasons=void 0,window.clearTimeout(this.timer),this.timer=window.setTimeout(()=>{this.attempt(i)},Ge)}render(){return c`${this.renderProblem()}${this.reasons?.sure_sign?c`<p>A sure sign showed it.</p>`:h}
    ${this.renderInputs()}`}renderInputs(){return this.reasons?this.reasons.known?this.reasons.inputs.length?c`<p class="quiet">Why: how much each input adds to the chance, or takes from it</p>
      <ul>
        ${this.reasons.inputs.map(({name:t,area:e,weight:s})=>{let i=Math.round(100*Math.abs(s));return c`<li title=${e}>
            <span>${t}</span>
            <i class=${s<0?"against":""} style=${R({width:`${i}%`})}></i>
            <span class="quiet">${s<0?"\u2212":"+"}${i}</span>
          </li>`})}
      </ul>`:c`<p class="quiet">No input had a say in it.</p>`:c`<p class="quiet">The model has not learned this activity yet.</p>`:c`<p class="quiet">Asking the model why…</p>`}static{this.styles=[w,$`
      li {
        display: grid;
        grid-template-columns: minmax(0, 200px) minmax(60px, 240px) auto;
        align-items: center;
        gap: 8px;
      }
      i {
        height: 10px;
        border-radius: 5px;
        background: var(--primary-color);
      }
      .against {
        background: var(--error-color);
      }
    `]}};d([g({attribute:!1,hasChanged:(t,e)=>!K(t,e)})],ct.prototype,"stretch",2),d([f()],ct.prototype,"reasons",2);b("meanwhile-why",ct);var Ae=[1,3,8,24],ht=r=>r.target.value,P=class extends _{constructor(){super(...arguments);this.date="";this.replaying=!1;this.zoom=0;this.undoable=[];this.saving=Promise.resolve();this.press=e=>{let s=e.composedPath()[0]instanceof HTMLInputElement;e.key==="z"&&(e.ctrlKey||e.metaKey)&&!s&&this.undo()}}connectedCallback(){super.connectedCallback(),this.addEventListener("keydown",this.press),this.open(W(this.hass,U()))}async open(e){e&&([this.date,this.day,this.picked,this.undoable]=[e,void 0,void 0,[]],await this.saving,await this.attempt(async()=>{let s=await k(this.hass,"day",{date:e});if(e!==this.date||([this.day,this.replaying]=[s,s.replay],!s.replay))return;let i=await k(this.hass,"replay",{date:e});e===this.date&&this.day&&([this.day,this.replaying]=[{...this.day,shown:i},!1])}))}apply(e){if(!this.day)return;let s=this.date;this.day={...this.day,labels:de(this.day.labels,e)};let i=()=>O(this.hass,"labels",{add:e.add,remove:e.remove.map(({id:n})=>n)});this.saving=this.saving.then(async()=>{if(await this.attempt(i))return;let n=await k(this.hass,"day",{date:s}).catch(()=>{});s===this.date&&([this.day,this.undoable]=[n&&this.day&&{...this.day,labels:n.labels},[]])})}change(e){this.undoable=[...this.undoable,e],this.apply(e)}undo(){let e=this.undoable.at(-1);this.undoable=this.undoable.slice(0,-1),e&&this.apply(he(e))}reshape({bar:e,into:s}){this.change(ue(e,s)),this.picked=s[0]}addStretch(e){let s=Math.min(e.until,(e.start+e.end)/2);this.reshape({into:[{activity:e.activities[0].id,start:Math.max(s-900,e.start),end:s}]})}async addActivity(e){e.preventDefault();let s=e.target;await this.attempt(async()=>{let i=await O(this.hass,"activity",{name:new FormData(s).get("name")});this.day&&={...this.day,activities:[...this.day.activities,i]},s.reset()})}render(){let[e,s]=[this.day,W(this.hass,U())],i=e&&ot(e).find(n=>K(n,this.picked));return c`<div class="row tools">
        <button aria-label="The day before" @click=${()=>this.open(qt(this.date,-1))}>‹</button>
        <input
          type="date"
          aria-label="Day"
          max=${s}
          .value=${this.date}
          @change=${n=>this.open(ht(n))}
        />
        <button
          aria-label="The day after"
          ?disabled=${this.date>=s}
          @click=${()=>this.open(qt(this.date,1))}
        >
          ›
        </button>
        <button aria-label="Zoom out" ?disabled=${!this.zoom} @click=${()=>this.zoom--}>−</button>
        <button aria-label="Zoom in" ?disabled=${this.zoom===Ae.length-1} @click=${()=>this.zoom++}>+</button>
        <span class="grow"></span>
        <button ?disabled=${!this.undoable.length} @click=${this.undo}>Undo</button>
        ${e?this.renderReview(e):h}
      </div>
      ${this.renderProblem()} ${e?this.renderDay(e):h}
      ${e&&i?this.renderPicked(e,i):h}`}renderReview(e){return pe(e)?c`<button title="Press to take that back" @click=${()=>this.change(fe(e))}>
          ✓ Reviewed
        </button>`:c`<button
          class="main"
          ?disabled=${this.replaying||!e.inputs.length}
          @click=${()=>this.change(me(e))}
        >
          This day is right
        </button>`}renderDay(e){let s=this.replaying?"Working out this day from the journal\u2026":e.inputs.length?"Pale stretches are guesses, solid ones are confirmed, and hatching is a pause. Drag to add or move one.":"The journal has nothing of this day.";return c`<ha-card>
      <form class="row" @submit=${this.addActivity}>
        <button type="button" ?disabled=${!e.activities.length} @click=${()=>this.addStretch(e)}>
          Add a stretch
        </button>
        <span class="grow"></span>
        <input name="name" required aria-label="A new activity's name" placeholder="A new activity" />
        <button>Add activity</button>
      </form>
      <p class="quiet" role="status">${s}</p>
      <meanwhile-lanes
        .hass=${this.hass}
        .day=${e}
        .picked=${this.picked}
        .zoom=${Ae[this.zoom]}
        @pick=${i=>this.picked=i.detail??void 0}
        @reshape=${i=>this.reshape(i.detail)}
      ></meanwhile-lanes>
    </ha-card>`}renderPicked(e,s){let i=(...a)=>this.reshape({bar:s,into:a}),n=s.end-s.start,o=a=>{let l=m=>{if(!ht(m))return;let p=Math.min(xe(this.hass,ht(m),(e.start+e.end)/2),e.until),x={...s,[a]:p},S=a==="start"?{start:p,end:Math.min(p+n,e.until)}:{start:p-n,end:p},M=x.end>x.start?x:{...s,...S};M.end>M.start&&i(M)};return c`<input
        type="time"
        aria-label=${a==="start"?"From":"To"}
        .value=${Nt(St(this.hass,s[a]))}
        @blur=${m=>ht(m)!==St(this.hass,s[a])&&l(m)}
      />`};return c`<ha-card class="picked">
      <div class="row">
        <select aria-label="Activity" @change=${a=>i({...s,activity:ht(a)})}>
          ${e.activities.map(({id:a,name:l})=>c`<option value=${a} .selected=${Nt(a===s.activity)}>${l}</option>`)}
        </select>
        ${o("start")} ${o("end")}
        <span class="quiet grow">${lt(n)}</span>
        ${s.label?h:c`<button @click=${()=>i(s)}>Confirm</button>`}
        <button @click=${()=>i(..._t(s))}>Split</button>
        <button @click=${()=>i()}>Delete</button>
        <button aria-label="Close" @click=${()=>this.picked=void 0}>✕</button>
      </div>
      <meanwhile-why .hass=${this.hass} .stretch=${s}></meanwhile-why>
    </ha-card>`}static{this.styles=[w,$`
      .tools {
        margin-bottom: 12px;
      }
      .picked {
        position: sticky;
        bottom: 8px;
        z-index: 5;
        box-shadow: 0 2px 12px rgb(0 0 0 / 30%);
      }
    `]}};d([f()],P.prototype,"date",2),d([f()],P.prototype,"day",2),d([f()],P.prototype,"replaying",2),d([f()],P.prototype,"picked",2),d([f()],P.prototype,"zoom",2),d([f()],P.prototype,"undoable",2);b("meanwhile-day",P);var Ee=["history.csv","labels.csv","entities.csv","settings.yaml"];async function Se(r,t){let e=[],s={};for(;s;){let n=await wt(r,xt(t,s)),o=n.headers.get("Meanwhile-Next");e.push(await n.blob()),s=o?{after:o}:void 0}let i=Object.assign(document.createElement("a"),{href:URL.createObjectURL(new Blob(e)),download:t});i.click(),window.setTimeout(()=>URL.revokeObjectURL(i.href),6e4)}var ke=3,Xe=12*2**20,kt=(r,t)=>`${r} ${t}${r===1?"":"s"}`;function Ze({known:r,score:t}){if(!r)return"Not learned yet.";if(!t)return"Not measured yet.";let e=t.false_starts?kt(t.false_starts,"false start"):"no false start";if(!t.stretches)return`It did not happen, and had ${e}.`;let s=t.delay_s===null?"":` It usually noticed within ${Math.max(Math.round(t.delay_s),1)} s.`;return`Found ${t.found} of ${t.stretches}, missed ${t.stretches-t.found}, ${e}.${s}`}function Je(r){let t=Math.ceil(ke-r.reviewed_days-.1);if(t>0)return`Review ${kt(t,"more day")} on the Day page. ${ke} are enough to begin with.`;let s=r.activities.filter(i=>i.needs_labels).sort((i,n)=>i.labels-n.labels).slice(0,3).map(i=>`${i.name} (${kt(i.labels,"label")})`);return s.length?`Review days that had ${s.join(", ")}.`:"Answer the questions, and review days that went wrong."}var Q=class extends _{constructor(){super(...arguments);this.news=""}connectedCallback(){super.connectedCallback(),this.attempt(()=>this.load())}async load(){this.report=await k(this.hass,"report")}upload(){let e=this.chooser.files?.[0];if(e)return this.swap(async()=>{if(e.size>Xe)throw new Error("the model is larger than the limit of 12 MiB");let{missing:s}=await O(this.hass,"model.meanwhile",e);return`The model is running${s.length?`, without ${s.join(", ")}`:""}.`})}rollBack(){return this.swap(()=>O(this.hass,"roll_back").then(()=>"The earlier model is running."))}async swap(e){this.news="Changing the model\u2026",await this.attempt(async()=>this.news=await e())?await this.attempt(()=>this.load()):this.news="",this.chooser.value=""}render(){let e=this.report;return c`${this.renderProblem()}
      <ha-card
        >${e?this.renderScores(e):c`<p class="quiet">Measuring on your reviewed days…</p>`}</ha-card
      >
      <ha-card>
        <h2>Make it better</h2>
        ${e?c`<p>${Je(e)}</p>`:h}
        <p>Then run this on a desktop. It installs the new model if that is better.</p>
        <code>meanwhile retrain --url ${location.origin}</code>
        <p class="row">
          <button @click=${()=>this.chooser.click()}>Upload a model</button>
          <input type="file" accept=".meanwhile" hidden @change=${this.upload} />
          ${e?.earlier?c`<button @click=${this.rollBack}>
                  Roll back to the ${e.earlier==="starter"?"ready-made":"other trained"} model
                </button>`:h}
          <span role="status">${this.news}</span>
        </p>
      </ha-card>
      <ha-card>
        <h2>Export</h2>
        <p>To train with no connection, put all four in one folder. They are a record of your household's life.</p>
        <code>meanwhile train --config settings.yaml --out home.meanwhile</code>
        <p class="row">
          ${Ee.map(s=>c`<button @click=${()=>this.attempt(()=>Se(this.hass,s))}>${s}</button>`)}
        </p>
      </ha-card>`}renderScores(e){let s=e.scored_days?`On ${kt(e.scored_days,"reviewed day")} that it has not learned from:`:e.model==="trained"?"On days that were held out while it was trained:":"Review a day to see how it does in your home.";return c`<h2>${e.model==="starter"?"The ready-made model":"Your own model"}</h2>
      <p class="quiet">${s}</p>
      <dl>
        ${e.activities.map(i=>c`<dt>${i.name}</dt>
              <dd>${Ze(i)}</dd>`)}
      </dl>`}static{this.styles=[w,$`
      dl {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr;
        gap: 6px 16px;
        margin: 0;
        overflow-wrap: anywhere;
      }
      dt {
        font-weight: 500;
      }
      dd {
        margin: 0;
      }
      code {
        display: block;
        padding: 8px 12px;
        border-radius: 8px;
        background: var(--secondary-background-color);
        overflow-wrap: anywhere;
        user-select: all;
      }
    `]}};d([f()],Q.prototype,"report",2),d([f()],Q.prototype,"news",2),d([rt("input")],Q.prototype,"chooser",2);b("meanwhile-model",Q);var ts=(r,t,e)=>Object.values(r.entities).filter(s=>s.platform==="meanwhile"&&s.translation_key===e&&s.entity_id.startsWith(`${t}.`)),Ct=class extends v{connectedCallback(){super.connectedCallback(),this.timer=window.setInterval(()=>this.requestUpdate(),15e3)}disconnectedCallback(){super.disconnectedCallback(),window.clearInterval(this.timer)}render(){let t=ts(this.hass,"sensor","activity").flatMap(s=>{let i=this.hass.states[s.entity_id];return i?[{name:s.name??i.attributes.friendly_name,state:i}]:[]}),e=t.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!e.length){let s=t.some(({state:i})=>i.state==="idle");return c`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return c`<ul>
      ${e.map(({name:s,state:i})=>c`<li class=${i.state}>
            <ha-icon icon=${i.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${es(i)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[w,$`
      li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 6px 0;
        overflow-wrap: anywhere;
      }
      b {
        font-weight: 500;
      }
      ha-icon {
        --mdc-icon-size: 32px;
        color: var(--primary-color);
      }
      .paused ha-icon {
        color: var(--warning-color);
      }
    `]}};d([g({attribute:!1})],Ct.prototype,"hass",2);function es({state:r,attributes:t,last_changed:e}){let s=lt(U()-zt(t.started??e)),i=r==="active"?`Active, ${s} so far`:`Paused for ${lt(U()-zt(e))}, ${s} since it started`;return t.area?`${i} \xB7 ${t.area}`:i}b("meanwhile-now",Ct);var Tt=class extends _{connectedCallback(){super.connectedCallback(),this.attempt(async()=>this.questions=await k(this.hass,"questions"))}answer(t,e){return this.attempt(async()=>{await O(this.hass,"labels",{add:e?[e]:[],remove:t.answer?[t.answer.id]:[]}),this.questions=this.questions?.map(s=>s===t?{...t,answer:e}:s)})}render(){let t=this.questions?this.questions.length?"These answers would teach the model most. Leave out any that you do not remember.":"There is nothing in the last three days that the model is unsure of.":"Looking through the last three days\u2026";return c`${this.renderProblem()}
      <p class="quiet" role="status">${t}</p>
      ${this.questions?.map(e=>this.renderQuestion(e))}`}renderQuestion(t){let e=W(this.hass,t.start)===W(this.hass,U()),s=i=>()=>this.answer(t,q(t,i));return c`<ha-card>
      <div class="row">
        <div class="grow">
          <h2>${t.name}?</h2>
          <span class="quiet"
            >${e?"Today":we(this.hass,t.start)}, ${at(this.hass,t)}</span
          >
        </div>
        ${t.answer?c`<span>You said ${t.answer.happened?"yes":"no"}.</span>
                <button @click=${()=>this.answer(t)}>Undo</button>`:c`<button @click=${s(!0)}>Yes</button><button @click=${s(!1)}>No</button>`}
      </div>
    </ha-card>`}static{this.styles=w}};d([f()],Tt.prototype,"questions",2);b("meanwhile-questions",Tt);var Ce={Now:r=>c`<ha-card><meanwhile-now .hass=${r}></meanwhile-now></ha-card>`,Day:r=>c`<meanwhile-day .hass=${r}></meanwhile-day>`,Questions:r=>c`<meanwhile-questions .hass=${r}></meanwhile-questions>`,Model:r=>c`<meanwhile-model .hass=${r}></meanwhile-model>`},Y=class extends v{constructor(){super(...arguments);this.narrow=!1;this.route={prefix:"/meanwhile",path:""}}render(){let e=Object.keys(Ce),s=n=>`/${n.toLowerCase()}`,i=e.find(n=>s(n)===this.route.path)??"Now";return c`<header>
        <ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>
        <h1 ?hidden=${this.narrow}>Meanwhile</h1>
        <nav>
          ${e.map(n=>c`<a href=${this.route.prefix+s(n)} aria-current=${n===i?"page":"false"}
                >${n}</a
              >`)}
        </nav>
      </header>
      <main class=${i}>${Ce[i](this.hass)}</main>`}static{this.styles=[w,$`
      header,
      nav,
      a {
        display: flex;
        align-items: center;
        height: var(--header-height, 56px);
        box-sizing: border-box;
      }
      header {
        position: sticky;
        top: 0;
        z-index: 6;
        padding: 0 4px;
        border-bottom: var(--app-header-border-bottom, 1px solid var(--divider-color));
        background: var(--app-header-background-color);
        color: var(--app-header-text-color);
      }
      h1 {
        margin: 0 24px 0 12px;
        font-size: 20px;
        font-weight: 400;
      }
      a {
        padding: 0 14px;
        border-block: 2px solid transparent;
        color: inherit;
        text-decoration: none;
      }
      a[aria-current="page"] {
        border-bottom-color: currentColor;
        font-weight: 500;
      }
      main {
        max-width: 760px;
        margin: auto;
        padding: 12px;
      }
      main.Day {
        max-width: none;
      }
    `]}};d([g({attribute:!1})],Y.prototype,"hass",2),d([g({type:Boolean})],Y.prototype,"narrow",2),d([g({attribute:!1})],Y.prototype,"route",2);b("meanwhile-panel",Y);
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/class-map.js:
lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
